package dev.aguiwire.kit.model;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.List;
import java.util.Optional;

/** The body of one request to the model. */
public record Prompt(JsonObject body) {
  /** Returns the messages with any of these roles, in order, each as JSON text. */
  public List<String> messagesOf(String... roles) {
    return list("/messages").stream()
        .filter(message -> List.of(roles).contains(text(message, "/role")))
        .map(JsonValue::toString)
        .toList();
  }

  /** Returns all the messages as JSON text, in which a word can be looked for. */
  public String messages() {
    return JsonArray.of(list("/messages")).toString();
  }

  /** Returns the function of this name, if the agent offered it. */
  public Optional<JsonValue> tool(String name) {
    return list("/tools").stream()
        .flatMap(tool -> tool.find("/function").stream())
        .filter(function -> text(function, "/name").equals(name))
        .findFirst();
  }

  public String model() {
    return text(body, "/model");
  }

  public boolean isStreamed() {
    return isSet("/stream");
  }

  /** Returns whether the API would report usage: in a stream, it does so only when asked. */
  public boolean getsUsage() {
    return !isStreamed() || isSet("/stream_options/include_usage");
  }

  /** Returns whether a tool's result follows the last message that has this text. */
  boolean hasResultAfter(String marker) {
    boolean found = false;
    for (JsonValue message : list("/messages")) {
      found =
          text(message, "/role").equals("tool") || (found && !message.toString().contains(marker));
    }
    return found;
  }

  private boolean isSet(String pointer) {
    return body.find(pointer).filter(JsonBoolean.TRUE::equals).isPresent();
  }

  private List<JsonValue> list(String pointer) {
    return body.find(pointer).orElse(body) instanceof JsonArray list ? list.elements() : List.of();
  }

  private static String text(JsonValue value, String pointer) {
    return value.find(pointer).orElse(JsonObject.EMPTY) instanceof JsonString s ? s.value() : "";
  }
}
