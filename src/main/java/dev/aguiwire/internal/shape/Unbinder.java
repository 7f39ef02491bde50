package dev.aguiwire.internal.shape;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.RecordJson;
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
      return JsonArray.of(list.stream().map(Unbinder::toJson).toList());
    }
    ValueType.of(value.getClass()); // Refuses any other type.
    return RecordJson.of(value);
  }
}
