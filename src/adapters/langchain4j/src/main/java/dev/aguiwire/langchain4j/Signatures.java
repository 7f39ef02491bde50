package dev.aguiwire.langchain4j;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What providers need back with a reply, between a message's attributes and one string. Clients and
 * run logs store that string, so its members never change their meaning. A client can change it, so
 * it sets only these attributes.
 */
final class Signatures {
  private static final List<String> TEXTS = List.of("thinking_signature", "encrypted_reasoning");
  private static final String LIST = "redacted_thinking";

  private Signatures() {}

  static Optional<String> encode(Map<String, Object> attributes) {
    JsonObject json = JsonObject.EMPTY;
    for (String name : TEXTS) {
      json = attributes.get(name) instanceof String text ? json.with(name, text) : json;
    }
    if (attributes.get(LIST) instanceof List<?> texts) {
      json =
          json.with(
              LIST, JsonArray.of(texts.stream().map(t -> JsonString.of(t.toString())).toList()));
    }
    return json.isEmpty() ? Optional.empty() : Optional.of(json.toString());
  }

  /** A value that is not one of ours gives no attributes. */
  static Map<String, Object> decode(@Nullable String encoded) {
    JsonValue json;
    try {
      json = encoded == null ? JsonObject.EMPTY : JsonValue.parse(encoded);
    } catch (IllegalArgumentException notJson) {
      return Map.of();
    }
    Map<String, Object> attributes = new HashMap<>();
    for (String name : TEXTS) {
      if (json.find("/" + name).orElse(null) instanceof JsonString text) {
        attributes.put(name, text.value());
      }
    }
    if (json.find("/" + LIST).orElse(null) instanceof JsonArray texts) {
      attributes.put(
          LIST,
          texts.elements().stream()
              .filter(JsonString.class::isInstance)
              .map(text -> ((JsonString) text).value())
              .toList());
    }
    return attributes;
  }
}
