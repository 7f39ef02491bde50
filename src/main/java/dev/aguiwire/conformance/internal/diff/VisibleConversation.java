package dev.aguiwire.conformance.internal.diff;

import dev.aguiwire.AgUiException;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.internal.Text;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.stream.RunSummary;
import dev.aguiwire.stream.Transcript;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user sees of a transcript: a row of messages and of calls with their results, the state,
 * and how each run ended. Which message holds a call, and the order of results, do not show.
 */
final class VisibleConversation {
  private final List<JsonObject> items = new ArrayList<>();
  private final List<String> titles = new ArrayList<>();
  private final List<JsonObject> runs = new ArrayList<>();
  private final Map<String, Integer> positionOfCall = new HashMap<>();
  private final Map<String, String> standIns = new HashMap<>();
  private final Map<String, Integer> idsOfKind = new HashMap<>();
  private final JsonValue state;

  VisibleConversation(Transcript transcript) {
    state = transcript.state();
    int number = 0;
    for (Message message : transcript.messages()) {
      add(message, ++number);
    }
    transcript.runs().forEach(this::add);
  }

  List<JsonObject> items() {
    return items;
  }

  String title(int item) {
    return titles.get(item);
  }

  List<JsonObject> runs() {
    return runs;
  }

  JsonValue state() {
    return state;
  }

  /** Returns a name by kind and order if the text is one of the conversation's ids, else itself. */
  String withoutId(String text) {
    return standIns.getOrDefault(text, text);
  }

  private void add(Message message, int number) {
    JsonObject json = (JsonObject) Unbinder.toJson(message);
    JsonObject shown = only(json, "role", "name", "activityType", "content", "error");
    JsonObject owner = JsonObject.EMPTY;
    if (json.get("subagentRunId") instanceof JsonString subagent) {
      owner = owner.with("by", noteId("subagent", subagent.value()));
    }
    if (message instanceof ToolMessage result && addResult(result, shown)) {
      return;
    }
    List<ToolCall> calls =
        message instanceof AssistantMessage assistant && assistant.toolCalls() != null
            ? assistant.toolCalls()
            : List.of();
    boolean isEmpty = !shown.has("content") || JsonString.of("").equals(shown.get("content"));
    if (calls.isEmpty() || !isEmpty) {
      noteId("message", message.id().value());
      String title = "message " + number + " (" + message.role() + ")";
      addItem(title, isEmpty ? shown.without("content") : shown, owner);
    }
    for (ToolCall call : calls) {
      positionOfCall.put(call.id().value(), items.size());
      String name = call.function().name();
      addItem(
          noteId("call", call.id().value()) + " (" + Text.shorten(name, 60) + ")",
          JsonObject.EMPTY.with("call", name).with("arguments", read(call.function().arguments())),
          owner);
    }
  }

  private void addItem(String title, JsonObject item, JsonObject owner) {
    JsonValue by = owner.get("by");
    items.add(by == null ? item : item.with("by", by));
    titles.add(title);
  }

  private boolean addResult(ToolMessage message, JsonObject shown) {
    Integer position = positionOfCall.remove(message.toolCallId().value());
    if (position == null) {
      return false;
    }
    noteId("result", message.id().value());
    JsonObject call = items.get(position);
    for (Map.Entry<String, JsonValue> member :
        only(shown, "content", "error").members().entrySet()) {
      JsonValue value = member.getValue();
      call =
          member.getKey().equals("error")
              ? call.with("error", value)
              : call.with("result", value instanceof JsonString text ? read(text.value()) : value);
    }
    items.set(position, call);
    return true;
  }

  private void add(RunSummary run) {
    noteId("thread", run.threadId());
    noteId("run", run.runId());
    JsonObject shown = JsonObject.EMPTY.with("outcome", run.outcome().id());
    if (run.result() != null) {
      shown = shown.with("result", run.result());
    }
    if (run.error() != null) {
      shown = shown.with("error", only(Unbinder.toJson(run.error()), "message", "code"));
    }
    if (run.rejection() != null) {
      shown = shown.with("rule", run.rejection().rule().id());
    }
    List<JsonValue> asked = new ArrayList<>();
    for (Interrupt interrupt : run.interrupts()) {
      noteId("interrupt", interrupt.id());
      asked.add(
          only(Unbinder.toJson(interrupt), "reason", "message", "toolCallId", "responseSchema"));
    }
    runs.add(asked.isEmpty() ? shown : shown.with("interrupts", JsonArray.of(asked)));
  }

  private String noteId(String kind, @Nullable Object id) {
    return id == null
        ? kind
        : standIns.computeIfAbsent(
            id.toString(), unused -> kind + " " + idsOfKind.merge(kind, 1, Integer::sum));
  }

  /** Arguments and results are nearly always JSON, whose spacing and order of members is noise. */
  private static JsonValue read(String text) {
    try {
      JsonValue json = JsonValue.parse(text);
      return json.depth() > 0 ? json : JsonString.of(text);
    } catch (AgUiException | IllegalArgumentException plainText) {
      return JsonString.of(text);
    }
  }

  private static JsonObject only(JsonValue json, String... names) {
    JsonObject.Builder kept = JsonObject.builder();
    for (String name : names) {
      JsonValue value = ((JsonObject) json).get(name);
      if (value != null) {
        kept.put(name, value);
      }
    }
    return kept.build();
  }
}
