package dev.aguiwire.internal.shape;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.MessageContent;
import java.util.ArrayList;
import java.util.List;

/** Turns a model value into JSON. This is the reference that faster writers are tested against. */
public final class Unbinder {
  private Unbinder() {}

  /**
   * Returns the JSON of a model value, or of a list of them.
   *
   * @throws IllegalArgumentException if the value is not part of the model
   */
  public static JsonValue toJson(Object value) {
    if (value instanceof List<?> list) {
      List<JsonValue> elements = new ArrayList<>(list.size());
      for (Object element : list) {
        elements.add(toJson(element));
      }
      return JsonArray.of(elements);
    }
    ValueType type = ValueType.of(value.getClass());
    return switch (type.kind()) {
      case STRING, ID, VOCABULARY, POINTER -> JsonString.of(value.toString());
      case INTEGER -> JsonNumber.of((long) (Long) value);
      case BOOLEAN -> JsonBoolean.of((Boolean) value);
      case JSON, OBJECT -> (JsonValue) value;
      case LIST -> throw new AssertionError("lists are handled above");
      case PATCH -> toJson(((JsonPatch) value).operations());
      case CONTENT ->
          value instanceof MessageContent.Text text
              ? JsonString.of(text.text())
              : toJson(((MessageContent) value).parts());
      case RECORD -> ofRecord(value, type.shape());
      case UNION -> ofUnknownVariant(value, type.union());
    };
  }

  private static JsonObject ofRecord(Object record, Shape shape) {
    var members = JsonObject.builder();
    for (Field field : shape.fields()) {
      Object value = field.valueIn(record);
      if (value != null) {
        members.put(field.name(), toJson(value));
      }
    }
    shape.extensionsOf(record).forEach(members::put);
    return members.build();
  }

  private static JsonObject ofUnknownVariant(Object variant, Union union) {
    JsonObject json = requireNonNull(union.jsonIfUnknown(variant));
    String tag = union.discriminator();
    var members = JsonObject.builder().put(tag, requireNonNull(json.get(tag)));
    json.without(tag).forEach(members::put);
    return members.build();
  }
}
