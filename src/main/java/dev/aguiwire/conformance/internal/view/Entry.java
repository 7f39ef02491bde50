package dev.aguiwire.conformance.internal.view;

import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import org.jspecify.annotations.Nullable;

/**
 * One event as recorded. It may be malformed, since the page must show faulty recordings too.
 *
 * @param json the event, or an empty object if the frame holds no object
 * @param delivered what a consumer made of it, which names the ids that a chunk leaves out; empty
 *     if nothing reached the consumer
 */
record Entry(int index, JsonObject json, JsonObject delivered) {
  String type() {
    String type = text(json, "type");
    return type == null ? "(no type)" : type;
  }

  @Nullable String text(String member) {
    String recorded = text(json, member);
    return recorded != null ? recorded : text(delivered, member);
  }

  static @Nullable String text(@Nullable JsonValue value, String member) {
    return value instanceof JsonObject object && object.get(member) instanceof JsonString text
        ? text.value()
        : null;
  }
}
