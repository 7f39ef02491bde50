package dev.aguiwire.kit.endpoint;

import static java.util.stream.Collectors.joining;

import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.event.EventType;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.kit.Reproduction;
import dev.aguiwire.kit.model.Prompt;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Transcript;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What came of one request.
 *
 * @param status the HTTP status, or 0 if none came
 * @param format the wire that the response declares, or null if it is neither of AG-UI's
 * @param trouble what went wrong in HTTP, or null
 * @param timedOut whether the kit gave up waiting
 * @param events the events as they were sent
 * @param transcript what a client ends with
 * @param findings what the checker found
 * @param prompts what the scripted model was asked meanwhile
 * @param showsModelKey whether the agent's key for the model was in the response
 */
record Answer(
    Request request,
    int status,
    @Nullable WireFormat format,
    @Nullable String trouble,
    boolean timedOut,
    List<JsonObject> events,
    Transcript transcript,
    List<Finding> findings,
    List<Prompt> prompts,
    boolean showsModelKey,
    Reproduction reproduction) {

  static boolean is(JsonObject event, EventType type) {
    return Json.text(event, "/type").equals(type.value());
  }

  List<JsonObject> events(EventType type) {
    return events.stream().filter(event -> is(event, type)).toList();
  }

  /** Returns the last event that begins or ends a run, or an empty object. */
  JsonObject lastRunEvent() {
    return events.stream()
        .filter(
            event ->
                is(event, EventType.RUN_STARTED)
                    || is(event, EventType.RUN_FINISHED)
                    || is(event, EventType.RUN_ERROR))
        .reduce(JsonObject.EMPTY, (earlier, later) -> later);
  }

  /** Returns whether the run got to {@code RUN_FINISHED}, whatever else is wrong with it. */
  boolean finished() {
    return is(lastRunEvent(), EventType.RUN_FINISHED);
  }

  /** Returns whether the run claims success. */
  boolean succeeded() {
    return finished()
        && List.of("", "success").contains(Json.text(lastRunEvent(), "/outcome/type"));
  }

  boolean started() {
    return !events(EventType.RUN_STARTED).isEmpty();
  }

  boolean isProtobuf() {
    return WireFormat.PROTOBUF.equals(format);
  }

  /** Says how the exchange ended, for a finding. */
  String ending() {
    JsonObject last = lastRunEvent();
    if (finished()) {
      return "RUN_FINISHED" + last.find("/outcome").map(outcome -> " with " + outcome).orElse("");
    }
    if (is(last, EventType.RUN_ERROR)) {
      return "RUN_ERROR: " + Text.shorten(Json.text(last, "/message"), 200);
    }
    return trouble != null ? trouble : "status " + status + ", and no end of a run";
  }

  /** Returns whether any event has this word. */
  boolean mentions(String word) {
    return events.stream().anyMatch(event -> event.toString().contains(word));
  }

  /** Returns the text that the assistant added to the conversation. */
  String text() {
    return added().map(AssistantMessage::content).filter(Objects::nonNull).collect(joining());
  }

  /** Returns the calls that the assistant added to the conversation. */
  List<ToolCall> calls() {
    return added().flatMap(message -> message.toolCallsOrEmpty().stream()).toList();
  }

  private Stream<AssistantMessage> added() {
    List<String> sent = request.messages().stream().map(m -> Json.text(m, "/id")).toList();
    return transcript.messages().stream()
        .filter(
            message -> message instanceof AssistantMessage && !sent.contains(message.id().value()))
        .map(AssistantMessage.class::cast);
  }
}
