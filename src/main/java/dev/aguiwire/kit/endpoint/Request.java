package dev.aguiwire.kit.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.kit.model.Script;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a scenario sends. It is free JSON, since much of it is wrong on purpose.
 *
 * @param accept the {@code Accept} header, or null for none
 * @param script the model's part, or null if there is no scripted model
 * @param keepReading sees each event as it arrives, and returns false to hang up
 * @param urgent whether nothing can make the answer slow, so that a short time-out applies
 * @param cutShort whether to leave off the body's last byte
 */
record Request(
    JsonObject json,
    @Nullable String accept,
    @Nullable Script script,
    Predicate<JsonObject> keepReading,
    boolean urgent,
    boolean cutShort) {

  static Request of(JsonObject json, @Nullable Script script) {
    return new Request(json, WireFormat.SSE.mediaType(), script, event -> true, false, false);
  }

  /** Returns an id. Some endpoints store ids in columns that take only UUIDs. */
  static String newId() {
    return UUID.randomUUID().toString();
  }

  /** Returns a word that can be looked for in a prompt or a stream. */
  static String word(String purpose) {
    return purpose + "_" + newId().substring(0, 8);
  }

  static JsonObject message(String role, String content) {
    return JsonObject.EMPTY.with("id", newId()).with("role", role).with("content", content);
  }

  static JsonObject textPart(String text) {
    return JsonObject.EMPTY.with("type", "text").with("text", text);
  }

  /** Returns an assistant message that makes one call. */
  static JsonObject call(String id, String name, String arguments) {
    JsonObject function = JsonObject.EMPTY.with("name", name).with("arguments", arguments);
    JsonObject call =
        JsonObject.EMPTY.with("id", id).with("type", "function").with("function", function);
    return message("assistant", "").without("content").with("toolCalls", JsonArray.of(call));
  }

  static JsonObject result(String callId, String content) {
    return message("tool", content).with("toolCallId", callId);
  }

  byte[] body() {
    String text = json.toString();
    return (cutShort ? text.substring(0, text.length() - 1) : text).getBytes(UTF_8);
  }

  List<JsonValue> messages() {
    return Json.list(json, "/messages");
  }

  Request withJson(JsonObject changed) {
    return new Request(changed, accept, script, keepReading, urgent, cutShort);
  }

  Request with(String field, JsonValue value) {
    return withJson(json.with(field, value));
  }

  Request with(String field, String value) {
    return with(field, JsonString.of(value));
  }

  Request without(String field) {
    return withJson(json.without(field));
  }

  /** Returns this request with earlier messages before its own. */
  Request withHistory(List<? extends JsonValue> earlier) {
    JsonArray all = JsonArray.of(earlier);
    for (JsonValue message : messages()) {
      all = all.append(message);
    }
    return with("messages", all);
  }

  /** Returns this request, of one message, with a part after that message's text. */
  Request withPart(JsonObject part) {
    JsonObject message = (JsonObject) messages().get(0);
    JsonArray parts = JsonArray.of(textPart(Json.text(message, "/content")), part);
    return with("messages", JsonArray.of(message.with("content", parts)));
  }

  /** Returns this request on the thread of another. */
  Request onThreadOf(Request other) {
    return with("threadId", Json.text(other.json, "/threadId"));
  }

  Request accepting(@Nullable String header) {
    return new Request(json, header, script, keepReading, urgent, cutShort);
  }

  Request readingWhile(Predicate<JsonObject> condition) {
    return new Request(json, accept, script, condition, urgent, cutShort);
  }

  Request asUrgent() {
    return new Request(json, accept, script, keepReading, true, cutShort);
  }

  Request asBrokenJson() {
    return new Request(json, accept, script, keepReading, urgent, true);
  }
}
