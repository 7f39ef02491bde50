package dev.aguiwire.http.internal.client;

import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import org.jspecify.annotations.Nullable;

/** Reads the JSON bodies that servers send with an error status. */
final class Problems {
  private Problems() {}

  static @Nullable JsonObject parse(String body) {
    try {
      return JsonValue.parse(body) instanceof JsonObject object ? object : null;
    } catch (IllegalArgumentException notJson) {
      return null;
    }
  }

  /** Returns a problem document's detail and pointer; of any other object, its JSON. */
  static String summary(JsonObject problem) {
    if (!(problem.get("detail") instanceof JsonString detail)) {
      return problem.toString();
    }
    return problem.get("pointer") instanceof JsonString pointer && !pointer.value().isEmpty()
        ? detail.value() + " (at " + pointer.value() + ")"
        : detail.value();
  }
}
