package dev.aguiwire.internal.shape;

import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The wording of shape problems, and the guesses at what caused them. */
public final class Diagnosis {
  private static final int MOST_CHOICES_LISTED = 8;

  private Diagnosis() {}

  /** Describes a value in a few safe words, such as {@code the string "12"}. */
  public static String found(@Nullable JsonValue value) {
    if (value == null) {
      return "missing";
    } else if (value instanceof JsonString text) {
      return "the string " + Text.quote(text.value());
    } else if (value instanceof JsonNumber) {
      return "the number " + Text.shorten(value.toString(), 40);
    } else if (value instanceof JsonArray array) {
      return array.isEmpty() ? "an empty array" : "an array";
    }
    return value instanceof JsonObject ? "an object" : value.toString();
  }

  static String expected(ValueType type, @Nullable Field field) {
    if (field != null && field.constant() != null) {
      return Text.quote(field.constant());
    }
    return switch (type.kind()) {
      case STRING, ID -> "a string";
      case VOCABULARY -> oneOf(type.knownValues(), "a known value");
      case POINTER -> "a JSON Pointer";
      case INTEGER -> "an integer";
      case BOOLEAN -> "true or false";
      case JSON -> field == null || field.isRequired() ? "a JSON value" : "any value but null";
      case OBJECT, RECORD, UNION -> "an object";
      case LIST -> "an array";
      case PATCH -> "an array of patch operations";
      case CONTENT -> "a string or an array of parts";
    };
  }

  static String oneOf(Collection<String> choices, String ifTooMany) {
    return choices.size() > MOST_CHOICES_LISTED
        ? ifTooMany
        : choices.stream().map(Text::quote).collect(Collectors.joining(", ", "one of ", ""));
  }

  static @Nullable String ofWrongType(ValueType type, JsonValue value) {
    String text = value instanceof JsonString string ? string.value().stripLeading() : "";
    boolean structured = value instanceof JsonObject || value instanceof JsonArray;
    return switch (type.kind()) {
      case OBJECT, RECORD, UNION, LIST, PATCH -> {
        if (text.startsWith("data:")) {
          yield "the frame was encoded twice: give a framework that frames by itself the bare JSON";
        } else if (text.startsWith("{") || text.startsWith("[")) {
          yield "the JSON was encoded twice: write it as it is, not as a string";
        }
        boolean wantsList =
            type.kind() == ValueType.Kind.LIST || type.kind() == ValueType.Kind.PATCH;
        yield wantsList && value instanceof JsonObject ? "a single entry needs an array too" : null;
      }
      case STRING, CONTENT -> structured ? "structured data goes here as JSON text" : null;
      case INTEGER -> {
        if (value instanceof JsonNumber) {
          yield "a fraction is not rounded; a time is given in whole milliseconds";
        }
        yield text.isEmpty() ? null : "a number is written without quotes, and a time as a number";
      }
      default -> null;
    };
  }

  static @Nullable String ofUnknownName(String name, Collection<String> known) {
    String meant = Text.closest(name, known);
    return meant == null ? null : "did you mean " + Text.quote(meant) + "?";
  }

  static @Nullable String ofUnknownMember(String name, Shape shape) {
    return ofUnknownName(name, shape.fields().stream().map(Field::name).toList());
  }

  /** Returns the unknown member that was probably meant as the missing one, or null. */
  static @Nullable String standIn(String missing, JsonObject object, @Nullable Shape shape) {
    String best = null;
    for (String name : object.members().keySet()) {
      if (shape != null && shape.field(name) != null) {
        continue;
      }
      if (Text.closest(name, List.of(missing)) != null) {
        return name;
      }
      if (best == null && otherNames(missing).contains(name)) {
        best = name;
      }
    }
    return best;
  }

  static String ofStandIn(String missing, String standIn) {
    boolean spellingOnly = Text.fold(missing).equals(Text.fold(standIn));
    return Text.quote(standIn)
        + " is there instead"
        + (spellingOnly ? ": member names are camelCase" : ": rename it to " + Text.quote(missing));
  }

  /** Names that real producers have used for a required member. */
  private static List<String> otherNames(String member) {
    return switch (member) {
      case "message" -> List.of("error", "errorMessage", "error_message");
      case "delta" -> List.of("content", "text", "args", "arguments", "patch");
      case "patch" -> List.of("delta");
      case "snapshot" -> List.of("state");
      case "content" -> List.of("result");
      case "toolCallName" -> List.of("toolName", "tool_name", "name");
      case "stepName" -> List.of("stepId", "step", "name");
      case "messageId", "toolCallId" -> List.of("id");
      case "type" -> List.of("eventType", "event_type", "@type", "$type");
      default -> List.of();
    };
  }
}
