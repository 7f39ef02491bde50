package dev.aguiwire.json.internal;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.internal.declare.Declared;
import dev.aguiwire.internal.declare.Discriminator;
import dev.aguiwire.internal.declare.Reflection;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.lang.reflect.RecordComponent;
import java.util.List;

/** The JSON of a model value, from its declaration alone, so that the model itself can have it. */
public final class RecordJson {
  private static final ClassValue<RecordComponent> LAST_COMPONENT =
      new ClassValue<>() {
        @Override
        protected RecordComponent computeValue(Class<?> record) {
          RecordComponent[] components = record.getRecordComponents();
          return components[components.length - 1];
        }
      };

  private RecordJson() {}

  /** Returns the JSON of a value that the caller knows to be part of the model. */
  public static JsonValue of(Object value) {
    if (value instanceof JsonValue json) {
      return json;
    } else if (value instanceof Long number) {
      return JsonNumber.of((long) number);
    } else if (value instanceof Boolean flag) {
      return JsonBoolean.of(flag);
    } else if (value instanceof List<?> list) {
      return JsonArray.of(list.stream().map(RecordJson::of).toList());
    } else if (value instanceof JsonPatch patch) {
      return of(patch.operations());
    } else if (!(value instanceof Record)) {
      return JsonString.of(value.toString());
    }
    Object last = last(value);
    return switch (LAST_COMPONENT.get(value.getClass()).getName()) {
      case "extensions" -> ofRecord(value, last, (JsonObject) last);
      case "base" -> ofRecord(value, last, (JsonObject) last(last));
      case "json" -> ofUnknownVariant(value.getClass(), (JsonObject) last);
      default -> of(last); // An id, or a form of content, is written as what it wraps.
    };
  }

  private static Object last(Object record) {
    return requireNonNull(
        Reflection.call(LAST_COMPONENT.get(record.getClass()).getAccessor(), record));
  }

  private static JsonObject ofRecord(Object record, Object base, JsonObject extensions) {
    var members = JsonObject.builder();
    for (Declared.Member member : Declared.members(record.getClass())) {
      RecordComponent component = member.component();
      Object value =
          component == null
              ? requireNonNull(member.constant()).value()
              : Reflection.call(component.getAccessor(), member.inBase() ? base : record);
      if (value != null) {
        members.put(member.name(), of(value));
      }
    }
    extensions.forEach(members::put);
    return members.build();
  }

  private static JsonObject ofUnknownVariant(Class<?> type, JsonObject json) {
    String tag = requireNonNull(Declared.unionOf(type)).getAnnotation(Discriminator.class).member();
    var members = JsonObject.builder().put(tag, requireNonNull(json.get(tag)));
    json.forEach(members::put);
    return members.build();
  }
}
