package dev.aguiwire.kit.client;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compares messages on the members that a scenario names, so that a client may keep others of its
 * own, and fails only the scenarios about what it gets wrong.
 */
final class MessagePattern {
  /** The protocol's own structure. Anything else, such as content or metadata, is taken whole. */
  private static final Set<String> STRUCTURE = Set.of("toolCalls", "function");

  private static final Set<JsonValue> EMPTY =
      Set.of(JsonString.of(""), JsonArray.EMPTY, JsonObject.EMPTY);

  private MessagePattern() {}

  /**
   * Returns as much of a value as the pattern asks about, which equals the pattern if they match.
   * An absent member matches null, and an empty one matches either.
   */
  static JsonValue project(JsonValue value, JsonValue pattern) {
    if (value instanceof JsonArray list && pattern instanceof JsonArray patterns) {
      List<JsonValue> elements = new ArrayList<>();
      for (int i = 0; i < list.size(); i++) {
        elements.add(i < patterns.size() ? project(list.get(i), patterns.get(i)) : list.get(i));
      }
      return JsonArray.of(elements);
    }
    if (value instanceof JsonObject object && pattern instanceof JsonObject members) {
      JsonObject.Builder shown = JsonObject.builder();
      members.forEach((name, wanted) -> shown.put(name, member(name, object.get(name), wanted)));
      return shown.build();
    }
    return value;
  }

  private static JsonValue member(String name, @Nullable JsonValue value, JsonValue wanted) {
    if (value == null || value instanceof JsonNull) {
      return EMPTY.contains(wanted) ? wanted : JsonValue.from(null);
    }
    if (wanted instanceof JsonNull && EMPTY.contains(value)) {
      return wanted;
    }
    return STRUCTURE.contains(name) ? project(value, wanted) : value;
  }

  /** Returns the pattern that asks about only these members of each message. */
  static JsonArray of(List<JsonValue> messages, String... names) {
    List<JsonValue> patterns = new ArrayList<>();
    for (JsonValue message : messages) {
      JsonObject.Builder pattern = JsonObject.builder();
      for (String name : names) {
        message.find("/" + name).ifPresent(value -> pattern.put(name, value));
      }
      patterns.add(pattern.build());
    }
    return JsonArray.of(patterns);
  }
}
