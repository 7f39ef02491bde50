package dev.aguiwire.conformance.internal.view;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.stream.internal.Messages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which event brought each message and call, and which message each event is about. */
final class MessageOrigins {
  /** Stands for the event of what the consumer held before the stream. */
  static final int BEFORE_THE_STREAM = -1;

  private record Origin(int event, boolean isRequest) {}

  private final Map<String, Origin> origins = new HashMap<>();
  private final Map<Integer, String> subjects = new HashMap<>();
  private final Map<String, Integer> positions = new HashMap<>();

  void noteRequest(List<Message> messages, int index) {
    noteAll(messages, new Origin(index, true));
  }

  /** Takes an event as the consumer got it, also as JSON. */
  void note(Event event, JsonObject json, int index) {
    String message = Entry.text(json, "messageId");
    String call = Entry.text(json, "toolCallId");
    String subject = message != null ? messageKey(message) : call != null ? callKey(call) : null;
    if (subject != null) {
      subjects.put(index, subject);
      origins.putIfAbsent(subject, new Origin(index, false));
    } else if (event instanceof MessagesSnapshotEvent snapshot) {
      noteAll(snapshot.messages(), new Origin(index, false));
    } else if (event instanceof RunStartedEvent started && started.input() != null) {
      noteRequest(started.input().messages(), index);
    }
  }

  private void noteAll(List<Message> messages, Origin origin) {
    for (Message message : Messages.known(messages)) {
      origins.putIfAbsent(messageKey(message.id().value()), origin);
    }
  }

  /** Returns the finished conversation, in which each call lists the places of its results. */
  JsonArray describe(List<Message> messages, AgentNumbers owners) {
    Map<String, List<JsonValue>> latestResults = new HashMap<>();
    List<List<List<JsonValue>>> resultsOfCalls = new ArrayList<>();
    for (Message message : messages) {
      int position = resultsOfCalls.size();
      positions.putIfAbsent(messageKey(message.id().value()), position);
      List<List<JsonValue>> ofEachCall = new ArrayList<>();
      for (ToolCall call : Messages.callsOf(message)) {
        List<JsonValue> results = new ArrayList<>();
        ofEachCall.add(results);
        latestResults.put(call.id().value(), results);
        positions.putIfAbsent(callKey(call.id().value()), position);
      }
      resultsOfCalls.add(ofEachCall);
      if (message instanceof ToolMessage result) {
        latestResults
            .getOrDefault(result.toolCallId().value(), new ArrayList<>())
            .add(JsonNumber.of(position));
      }
    }
    List<JsonValue> described = new ArrayList<>();
    for (Message message : messages) {
      described.add(describe(message, resultsOfCalls.get(described.size()), owners));
    }
    return JsonArray.of(described);
  }

  private JsonObject describe(Message message, List<List<JsonValue>> results, AgentNumbers owners) {
    Origin first = origins.get(messageKey(message.id().value()));
    List<JsonValue> calls = new ArrayList<>();
    for (ToolCall call : Messages.callsOf(message)) {
      Origin start = origins.get(callKey(call.id().value()));
      first = first == null || (start != null && start.event() < first.event()) ? start : first;
      calls.add(from(start).with("results", JsonArray.of(results.get(calls.size()))));
    }
    JsonValue json = Unbinder.toJson(message);
    JsonObject described =
        from(first)
            .with("arrival", first == null ? BEFORE_THE_STREAM : first.event())
            .with("json", json.toString())
            .with("owner", owners.number(Entry.text(json, "subagentRunId"), null));
    return calls.isEmpty() ? described : described.with("calls", JsonArray.of(calls));
  }

  /** Returns the place of the message that an event is about, once they have been described. */
  @Nullable Integer messageOf(int index) {
    return positions.get(subjects.get(index));
  }

  private static JsonObject from(@Nullable Origin origin) {
    return origin == null || origin.isRequest()
        ? JsonObject.EMPTY
        : JsonObject.EMPTY.with("event", origin.event());
  }

  private static String messageKey(String id) {
    return "message " + id;
  }

  private static String callKey(String id) {
    return "call " + id;
  }
}
