package dev.aguiwire.kit.endpoint;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.List;

/** Looks into JSON that may have any shape. What is missing or mistyped reads as empty. */
final class Json {
  private Json() {}

  static JsonObject object(String text) {
    return (JsonObject) JsonValue.parse(text);
  }

  static String text(JsonValue value, String pointer) {
    return value.find(pointer).orElse(JsonObject.EMPTY) instanceof JsonString s ? s.value() : "";
  }

  static List<JsonValue> list(JsonValue value, String pointer) {
    return value.find(pointer).orElse(JsonObject.EMPTY) instanceof JsonArray list
        ? list.elements()
        : List.of();
  }
}
