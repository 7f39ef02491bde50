package dev.aguiwire.codec.internal.protobuf;

import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.event.RunFinishedOutcome;
import dev.aguiwire.event.SubagentFinishedOutcome;
import dev.aguiwire.internal.shape.Field;
import dev.aguiwire.internal.shape.Union;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways in which an object's JSON members differ from the fields of its protobuf message. */
enum JsonMapping {
  /** One field for each member. */
  DIRECT,

  /** A oneof whose field is named after the object's {@code type}. */
  UNION {
    @Override
    JsonObject toFields(JsonObject json) {
      return JsonObject.EMPTY.with(text(json, "type"), json);
    }

    @Override
    JsonObject toJson(JsonObject fields) {
      if (fields.size() > 1) {
        throw new SyntaxException(
            "one kind of content part or source",
            String.join(" and ", fields.members().keySet()) + " in one",
            null);
      }
      if (fields.isEmpty()) {
        return UNKNOWN_VARIANT;
      }
      Map.Entry<String, JsonValue> arm = fields.members().entrySet().iterator().next();
      JsonObject.Builder json = JsonObject.builder().put("type", arm.getKey());
      ((JsonObject) arm.getValue()).forEach(json::put);
      return json.build();
    }
  },

  /** A part that is dropped, not refused, when it comes without a source. */
  MEDIA {
    @Override
    JsonObject toJson(JsonObject fields) {
      return fields.has("source") ? fields : fields.with("source", UNKNOWN_VARIANT);
    }
  },

  /** An object whose {@code content} has a field for each form that it can take. */
  CONTENT {
    @Override
    JsonObject toFields(JsonObject json) {
      JsonValue content = json.get("content");
      JsonObject fields = json.without(PARTS).without(ACTIVITY);
      if (content instanceof JsonArray) {
        return fields.with(PARTS, content);
      }
      return content instanceof JsonObject ? fields.with(ACTIVITY, content) : fields;
    }

    @Override
    JsonObject toJson(JsonObject fields) {
      // Of the two messages with this mapping, only a tool result has a messageId.
      String role = fields.has("messageId") ? "tool" : text(fields, "role");
      Set<String> allowed =
          switch (role) {
            case "user", "tool" -> Set.of("content", PARTS);
            case "activity" -> Set.of(ACTIVITY);
            case "developer", "system", "assistant", "reasoning" -> Set.of("content");
            default -> Set.copyOf(CARRIERS);
          };
      JsonValue content = null;
      for (String carrier : CARRIERS) {
        JsonValue carried = fields.get(carrier);
        if (carried == null) {
          continue;
        }
        if (content != null) {
          throw new SyntaxException("one form of content", "two in one message", null);
        }
        if (!allowed.contains(carrier)) {
          throw new SyntaxException("the form of content of the role " + role, carrier, null);
        }
        content = carried;
      }
      if (content == null && (role.equals("user") || role.equals("tool"))) {
        content = JsonArray.EMPTY;
      }
      return copy(content, "content", fields.without(PARTS).without(ACTIVITY));
    }
  },

  /** An event whose outcome's type and members lie beside its own fields. */
  OUTCOME {
    @Override
    JsonObject toFields(JsonObject json) {
      JsonObject outcome = json.get("outcome") instanceof JsonObject o ? o : JsonObject.EMPTY;
      JsonObject fields = json.with("outcome", text(outcome, "type"));
      for (String name : OUTCOME_MEMBERS) {
        fields = copy(outcome.get(name), name, fields.without(name));
      }
      return fields;
    }

    @Override
    JsonObject toJson(JsonObject fields) {
      String type = text(fields, "outcome");
      if (type.isEmpty()) {
        return fields.without("outcome");
      }
      JsonObject json = fields;
      JsonObject outcome = JsonObject.EMPTY.with("type", type);
      if (type.equals("interrupt") && fields.has("runId")) {
        outcome = outcome.with("interrupts", JsonArray.EMPTY);
      }
      for (String name : OUTCOME_MEMBERS) {
        outcome = copy(fields.get(name), name, outcome);
        json = json.without(name);
      }
      return json.with("outcome", outcome);
    }
  },

  /** A patch operation, whose {@code op} is an enum. An unknown one reads as its number. */
  OPERATION {
    @Override
    JsonObject toFields(JsonObject json) {
      String op = text(json, "op");
      int number = OPERATIONS.indexOf(op);
      if (number < 0) {
        boolean numbered = op.matches("[1-9][0-9]{1,8}|[6-9]");
        number = numbered ? Integer.parseInt(op) : Integer.MAX_VALUE;
      }
      return json.with("op", number);
    }

    @Override
    JsonObject toJson(JsonObject fields) {
      int number = fields.get("op") instanceof JsonNumber op ? (int) op.longValueExact() : 0;
      boolean known = number >= 0 && number < OPERATIONS.size();
      return fields.with("op", known ? OPERATIONS.get(number) : Integer.toString(number));
    }
  };

  static final String PARTS = "contentParts";
  static final String ACTIVITY = "activityContent";

  /** The wire has no name for a kind that we do not know. Consumers strip this with a warning. */
  private static final JsonObject UNKNOWN_VARIANT = JsonObject.EMPTY.with("type", "unknown");

  private static final List<String> CARRIERS = List.of("content", PARTS, ACTIVITY);
  private static final List<String> OUTCOME_MEMBERS =
      Stream.of(RunFinishedOutcome.class, SubagentFinishedOutcome.class)
          .flatMap(union -> Union.of(union).members().stream())
          .flatMap(outcome -> outcome.fields().stream())
          .filter(field -> field.accessor() != null)
          .map(Field::name)
          .toList();
  private static final List<String> OPERATIONS =
      List.of("add", "remove", "replace", "move", "copy", "test");

  /** Returns an object with a member for each field to write. Others are ignored. */
  JsonObject toFields(JsonObject json) {
    return json;
  }

  /** Returns the JSON form of the fields that were read. */
  JsonObject toJson(JsonObject fields) {
    return fields;
  }

  /** Returns a string member, or the empty string. */
  static String text(JsonObject object, String name) {
    return object.get(name) instanceof JsonString string ? string.value() : "";
  }

  private static JsonObject copy(@Nullable JsonValue value, String name, JsonObject target) {
    return value == null ? target : target.with(name, value);
  }
}
