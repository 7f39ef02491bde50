package dev.aguiwire.testing;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayList;
import java.util.List;

/** What a value knows of its own size, which neither its text nor {@code equals} shows. */
public final class JsonMeasures {
  private JsonMeasures() {}

  /** Returns the depth and text length of the value and of each within it. */
  public static List<Long> of(JsonValue value) {
    List<Long> measures = new ArrayList<>(List.of((long) value.depth(), value.textLength()));
    if (value instanceof JsonObject object) {
      object.forEach((name, member) -> measures.addAll(of(member)));
    } else if (value instanceof JsonArray array) {
      array.elements().forEach(element -> measures.addAll(of(element)));
    }
    return measures;
  }
}
