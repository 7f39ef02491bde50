package dev.aguiwire.conformance.internal.view;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.StateDeltaEvent;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.UnknownMessage;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.PipelineSession;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.TranscriptListener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A consumer's pass over the recording, which notes the event behind each message and state. */
final class Playback implements TranscriptListener {
  private static final int FROM_THE_REQUEST = -1;

  private final PipelineSession session;
  private final JsonValue initialState;
  private final List<JsonValue> stateChanges = new ArrayList<>();
  private final Map<String, Integer> firstEventOf = new HashMap<>();
  private final List<@Nullable String> subjects = new ArrayList<>();
  private final Map<String, Integer> positionOf = new HashMap<>();
  private @Nullable Event delivered;
  private @Nullable JsonValue changedState;
  private int rejectedAt = -1;

  Playback(Pipeline pipeline, @Nullable Transcript start) {
    if (start != null) {
      noteMessages(start.messages(), FROM_THE_REQUEST);
    }
    initialState = start == null ? JsonObject.EMPTY : start.state();
    session = start == null ? pipeline.open(this) : pipeline.open(start, this);
  }

  /** Takes the next event, and returns the last event that it delivered, or an empty object. */
  JsonObject accept(JsonValue json) {
    delivered = null;
    changedState = null;
    int index = subjects.size();
    if (!session.accept(json) && rejectedAt < 0) {
      rejectedAt = index;
    }
    noteStateChange(index);
    JsonObject event =
        delivered == null ? JsonObject.EMPTY : (JsonObject) Unbinder.toJson(delivered);
    noteMentions(event, index);
    return event;
  }

  /** Takes a frame that holds no JSON. */
  void acceptUnreadable(Finding fault) {
    reject(fault, subjects.size());
    subjects.add(null);
  }

  /** Stops the consumer at a fault of the transport, unless it has stopped already. */
  void reject(Finding fault, int index) {
    session.reject(fault);
    rejectedAt = rejectedAt < 0 ? index : rejectedAt;
  }

  @Override
  public void onEvent(Event event) {
    delivered = event;
  }

  @Override
  public void onStateChanged(JsonValue state) {
    changedState = state;
  }

  @Override
  public void onWarning(Finding warning) {} // The checker's findings say it better.

  private void noteStateChange(int index) {
    if (changedState != null) {
      JsonObject change = JsonObject.EMPTY.with("event", index);
      stateChanges.add(
          delivered instanceof StateDeltaEvent delta
              ? change.with("patch", Unbinder.toJson(delta.delta()).toString())
              : change.with("snapshot", changedState.toString()));
    }
  }

  private void noteMentions(JsonObject event, int index) {
    String message = Entry.text(event, "messageId");
    String call = Entry.text(event, "toolCallId");
    String subject = message != null ? messageKey(message) : call != null ? callKey(call) : null;
    subjects.add(subject);
    if (subject != null) {
      firstEventOf.putIfAbsent(subject, index);
    }
    if (delivered instanceof MessagesSnapshotEvent snapshot) {
      noteMessages(snapshot.messages(), index);
    } else if (delivered instanceof RunStartedEvent started && started.input() != null) {
      noteMessages(started.input().messages(), FROM_THE_REQUEST);
    }
  }

  private void noteMessages(List<Message> messages, int index) {
    for (Message message : messages) {
      if (!(message instanceof UnknownMessage)) {
        firstEventOf.putIfAbsent(messageKey(message.id().value()), index);
      }
    }
  }

  /** Ends the pass, and adds the conversation and the states to the page's data. */
  void finish(JsonObject.Builder page, AgentNumbers owners) {
    Transcript transcript = session.finish();
    List<JsonValue> messages = new ArrayList<>();
    List<JsonValue> calls = new ArrayList<>();
    for (Message message : transcript.messages()) {
      String key = messageKey(message.id().value());
      Integer first = firstEventOf.get(key);
      positionOf.putIfAbsent(key, messages.size());
      for (ToolCall call : callsOf(message)) {
        String id = call.id().value();
        Integer start = firstEventOf.get(callKey(id));
        first = first == null || (start != null && start < first) ? start : first;
        positionOf.putIfAbsent(callKey(id), messages.size());
        calls.add(
            withEvent(JsonObject.EMPTY.with("id", id).with("name", call.function().name()), start));
      }
      JsonValue json = Unbinder.toJson(message);
      int owner = owners.number(Entry.text(json, "subagentRunId"), null);
      messages.add(
          withEvent(JsonObject.EMPTY.with("json", json.toString()).with("owner", owner), first));
    }
    page.put("messages", JsonArray.of(messages)).put("toolCalls", JsonArray.of(calls));
    page.put("initialState", initialState.toString())
        .put("stateChanges", JsonArray.of(stateChanges));
    transcript.rejection().ifPresent(fault -> page.put("rejection", describe(fault)));
  }

  /** Returns the place in the finished conversation of the message that an event is about. */
  @Nullable Integer messageOf(int index) {
    return positionOf.get(subjects.get(index));
  }

  private JsonObject describe(Finding rejection) {
    boolean atAnEvent = rejectedAt >= 0 && rejectedAt < subjects.size();
    return withEvent(
        JsonObject.EMPTY.with("message", rejection.message()), atAnEvent ? rejectedAt : null);
  }

  private static List<ToolCall> callsOf(Message message) {
    return message instanceof AssistantMessage assistant && assistant.toolCalls() != null
        ? assistant.toolCalls()
        : List.of();
  }

  private static JsonObject withEvent(JsonObject json, @Nullable Integer event) {
    return event == null || event == FROM_THE_REQUEST ? json : json.with("event", event);
  }

  private static String messageKey(String id) {
    return "message " + id;
  }

  private static String callKey(String id) {
    return "call " + id;
  }
}
