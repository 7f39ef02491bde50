package dev.aguiwire.conformance.internal.repair;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.DecodingException;
import dev.aguiwire.conformance.Repair;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.Text;
import dev.aguiwire.internal.shape.Field;
import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.internal.shape.Union;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.internal.shape.ValueType.Kind;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPointer;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Fixes the members of one event by walking it beside its shape. The walk never enters free JSON,
 * so names and nulls in state, metadata and payloads stay as they are.
 */
final class MemberFixes {
  private final RepairPlan plan;
  private final StagedEvent entry;
  private final boolean renamesOptional;
  private final List<Runnable> reports = new ArrayList<>();
  private boolean renamedOptional;

  private MemberFixes(RepairPlan plan, StagedEvent entry, boolean renamesOptional) {
    this.plan = plan;
    this.entry = entry;
    this.renamesOptional = renamesOptional;
  }

  /** Returns the entry itself if there is nothing to fix. */
  static StagedEvent apply(StagedEvent entry, Union events, RepairPlan plan) {
    MemberFixes fixes = new MemberFixes(plan, entry, true);
    JsonObject fixed = fixes.union(entry.json(), events, JsonPointer.ROOT);
    if (fixes.renamedOptional && !isWellFormed(fixed, plan)) {
      // A member that a consumer ignores must not become a field that it fails on.
      MemberFixes cautious = new MemberFixes(plan, entry, false);
      JsonObject lessFixed = cautious.union(entry.json(), events, JsonPointer.ROOT);
      if (isWellFormed(lessFixed, plan)) {
        plan.listener()
            .withheld(
                "did not rename the optional members of "
                    + Text.quote(entry.with(lessFixed).type())
                    + " where a client would then fail on their values");
        return cautious.result(lessFixed);
      }
    }
    return fixes.result(fixed);
  }

  private static boolean isWellFormed(JsonObject event, RepairPlan plan) {
    try {
      AgUiJson.tolerant().withLimits(plan.limits()).decode(event, Event.class);
      return true;
    } catch (DecodingException malformed) {
      return false;
    }
  }

  private StagedEvent result(JsonObject fixed) {
    reports.forEach(Runnable::run);
    return reports.isEmpty() ? entry : entry.with(fixed);
  }

  private JsonValue value(JsonValue json, ValueType type, JsonPointer at) {
    boolean isList = type.kind() == Kind.LIST || type.kind() == Kind.PATCH;
    if (json instanceof JsonArray array && (isList || type.kind() == Kind.CONTENT)) {
      List<JsonValue> elements = new ArrayList<>();
      for (JsonValue element : array.elements()) {
        elements.add(value(element, type.element(), at.append(elements.size())));
      }
      return JsonArray.of(elements);
    }
    if (!(json instanceof JsonObject object)) {
      return json;
    }
    if (isList && holdsObjects(type.element()) && plan.has(Repair.WRAP_IN_LIST)) {
      report(Repair.WRAP_IN_LIST, "put the object at " + at + " in a list");
      return value(JsonArray.of(object), type, at);
    }
    if (type.kind() == Kind.UNION) {
      return union(object, type.union(), at);
    }
    return type.kind() == Kind.RECORD ? record(object, type.shape(), at) : json;
  }

  private JsonObject union(JsonObject json, Union union, JsonPointer at) {
    String name = spellingIn(json, union.discriminator());
    if (!(json.get(name) instanceof JsonString tag)) {
      return json;
    }
    Shape shape = union.member(tag.value());
    if (shape != null) {
      return record(json, shape, at);
    }
    if (plan.has(Repair.RENAME_SNAKE_CASE) && at.equals(JsonPointer.ROOT)) {
      for (String known : union.tags()) {
        if (Text.fold(known).equals(Text.fold(tag.value()))) {
          report(
              Repair.RENAME_SNAKE_CASE,
              "renamed the type " + Text.quote(tag.value()) + " to " + known);
          return union(json.with(name, known), union, at);
        }
      }
    }
    return json;
  }

  private JsonObject record(JsonObject given, Shape shape, JsonPointer at) {
    JsonObject json = plan.has(Repair.RENAME_SNAKE_CASE) ? renamed(given, shape, at) : given;
    JsonObject.Builder fixed = JsonObject.builder();
    for (Map.Entry<String, JsonValue> member : json.members().entrySet()) {
      String name = member.getKey();
      JsonValue value = member.getValue();
      Field field = shape.field(name);
      if (field == null || value instanceof JsonString) {
        fixed.put(name, value);
      } else if (value instanceof JsonNull && !field.isRequired() && plan.has(Repair.DROP_NULLS)) {
        report(Repair.DROP_NULLS, "dropped the null at " + at.append(name));
      } else {
        fixed.put(name, value(value, field.type(), at.append(name)));
      }
    }
    return fixed.build();
  }

  /** A member that is there under both names with two values keeps both: neither may be lost. */
  private JsonObject renamed(JsonObject given, Shape shape, JsonPointer at) {
    JsonObject json = given;
    for (String name : given.members().keySet()) {
      Field field = shape.field(name) == null ? fieldMeantBy(name, shape) : null;
      // A leading underscore marks a recorder's or a producer's own note, such as _timestamp.
      if (field == null || (!field.isRequired() && (!renamesOptional || name.startsWith("_")))) {
        continue;
      }
      JsonValue value = given.members().get(name);
      JsonValue proper = json.get(field.name());
      boolean vacant = proper == null || (proper instanceof JsonNull && !shape.isOpen());
      if (value != null
          && (vacant || (!shape.isOpen() && (proper != null && proper.equals(value))))) {
        report(Repair.RENAME_SNAKE_CASE, "renamed " + at.append(name) + " to " + field.name());
        json = rename(json, name, field.name());
        renamedOptional |= !field.isRequired();
      }
    }
    return json;
  }

  private static JsonObject rename(JsonObject json, String from, String to) {
    JsonObject.Builder renamed = JsonObject.builder();
    json.without(to).forEach((name, value) -> renamed.put(name.equals(from) ? to : name, value));
    return renamed.build();
  }

  private static @Nullable Field fieldMeantBy(String name, Shape shape) {
    String folded = Text.fold(name);
    for (Field field : shape.fields()) {
      if (folded.equalsIgnoreCase(field.name())) {
        return field;
      }
    }
    return null;
  }

  private String spellingIn(JsonObject json, String discriminator) {
    if (!json.has(discriminator) && plan.has(Repair.RENAME_SNAKE_CASE)) {
      for (String name : json.members().keySet()) {
        if (name.equalsIgnoreCase(discriminator)) {
          return name;
        }
      }
    }
    return discriminator;
  }

  private static boolean holdsObjects(ValueType element) {
    return element.kind() == Kind.RECORD || element.kind() == Kind.UNION;
  }

  private void report(Repair repair, String description) {
    reports.add(() -> plan.listener().changed(repair, entry, description));
  }
}
