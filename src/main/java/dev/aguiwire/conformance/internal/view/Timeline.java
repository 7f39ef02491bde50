package dev.aguiwire.conformance.internal.view;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The runs, steps, tool calls and subagents of a recording, and the tokens that its runs report. It
 * judges nothing, and goes on where a consumer would stop.
 */
final class Timeline {
  private final Owners owners;
  private final List<Span> roots = new ArrayList<>();
  private final List<JsonValue> runs = new ArrayList<>();
  private final List<TokenUsage> usage = new ArrayList<>();
  private final List<Span> inThisRun = new ArrayList<>();
  private final Map<String, Span> calls = new HashMap<>();
  private final Map<Integer, Span> subagents = new HashMap<>();
  private final Map<String, Span> steps = new HashMap<>();
  private final Map<Integer, Deque<Span>> stepsByOwner = new HashMap<>();
  private @Nullable Span run;

  Timeline(Owners owners) {
    this.owners = owners;
  }

  void accept(Entry entry, int owner) {
    String step = owner + " " + entry.text("stepName");
    switch (entry.type()) {
      case "RUN_STARTED" -> {
        cutOffAt(entry.index() - 1);
        run = open("run", entry.text("runId"), 0, null, entry);
      }
      case "RUN_FINISHED" -> finishRun(entry);
      case "RUN_ERROR" -> {
        run = run != null ? run : open("run", null, 0, null, entry);
        endRun(entry, "failed", entry.text("message"));
      }
      case "STEP_STARTED" -> {
        Span span = open("step", entry.text("stepName"), owner, spanOf(owner), entry);
        steps.put(step, span);
        stepsByOwner.computeIfAbsent(owner, unused -> new ArrayDeque<>()).push(span);
      }
      case "STEP_FINISHED" -> end(steps.remove(step), entry, null);
      case "TOOL_CALL_START" -> openCall(entry, owner);
      case "TOOL_CALL_CHUNK" -> {
        if (entry.text("toolCallName") != null && !isThisRuns(callOf(entry))) {
          openCall(entry, owner);
        }
        end(callOf(entry), entry, null);
      }
      case "TOOL_CALL_END", "TOOL_CALL_RESULT" -> end(callOf(entry), entry, null);
      case "SUBAGENT_STARTED" -> {
        Span parent = spanOf(owners.number(entry.text("parentSubagentRunId"), null));
        subagents.put(owner, open("subagent", owners.label(owner), owner, parent, entry));
      }
      case "SUBAGENT_FINISHED" -> {
        boolean suspended = "suspended".equals(Entry.text(entry.json().get("outcome"), "type"));
        end(subagents.remove(owner), entry, suspended ? "suspended" : null);
      }
      case "SUBAGENT_ERROR" -> end(subagents.remove(owner), entry, "failed");
      default -> {}
    }
  }

  /** Ends whatever is still open at the given event, which no end of a run follows. */
  void cutOffAt(int index) {
    if (run != null) {
      run.abandonAt(index, "truncated");
      runs.add(describe(run, index, "truncated", null, List.of()));
    }
    leaveRun(index);
  }

  private Span open(
      String kind, @Nullable String label, int owner, @Nullable Span parent, Entry start) {
    var span = new Span(kind, label, owner, parent, start);
    (parent == null ? roots : parent.children).add(span);
    inThisRun.add(span);
    return span;
  }

  private static void end(@Nullable Span span, Entry entry, @Nullable String status) {
    if (span != null) {
      span.endAt(entry, status);
    }
  }

  private @Nullable Span spanOf(int owner) {
    Span subagent = subagents.get(owner);
    return subagent != null ? subagent : run;
  }

  private @Nullable Span callOf(Entry entry) {
    return calls.get(entry.text("toolCallId"));
  }

  private boolean isThisRuns(@Nullable Span span) {
    return span != null && (run == null || span.first() > run.first());
  }

  private void openCall(Entry entry, int owner) {
    Deque<Span> started = stepsByOwner.getOrDefault(owner, new ArrayDeque<>());
    while (!started.isEmpty() && !started.element().isOpen()) {
      started.pop();
    }
    Span parent = started.isEmpty() ? spanOf(owner) : started.element();
    String id = entry.text("toolCallId");
    String name = entry.text("toolCallName");
    calls.put(id, open("tool", name != null ? name : id, owner, parent, entry));
  }

  private void finishRun(Entry entry) {
    JsonValue outcome = entry.json().get("outcome");
    switch (requireNonNullElse(Entry.text(outcome, "type"), "success")) {
      case "interrupt" -> endRun(entry, "interrupted", questionsIn(outcome));
      case "cancelled" -> endRun(entry, "cancelled", null);
      default -> endRun(entry, null, null);
    }
  }

  private static String questionsIn(@Nullable JsonValue outcome) {
    return elements(outcome, "interrupts").stream()
        .map(each -> Entry.text(each, Entry.text(each, "message") != null ? "message" : "reason"))
        .filter(Objects::nonNull)
        .collect(Collectors.joining("\n"));
  }

  private void endRun(Entry entry, @Nullable String status, @Nullable String detail) {
    List<TokenUsage> spent =
        elements(entry.json(), "usage").stream()
            .map(each -> Binder.DEFAULT.withSalvage().bind(each, TokenUsage.class, problem -> {}))
            .filter(Objects::nonNull)
            .toList();
    usage.addAll(spent);
    if (run != null) {
      run.endAt(entry, status);
      runs.add(describe(run, entry.index(), requireNonNullElse(status, "success"), detail, spent));
    }
    leaveRun(entry.index());
  }

  private void leaveRun(int index) {
    inThisRun.forEach(span -> span.abandonAt(index, "open"));
    inThisRun.clear();
    steps.clear();
    stepsByOwner.clear();
    subagents.clear();
    run = null;
  }

  private static JsonObject describe(
      Span run, int last, String outcome, @Nullable String detail, List<TokenUsage> spent) {
    var json =
        JsonObject.builder().put("first", run.first()).put("last", last).put("outcome", outcome);
    return json.put("detail", requireNonNullElse(detail, ""))
        .put("usage", Unbinder.toJson(spent))
        .build();
  }

  private static List<JsonValue> elements(@Nullable JsonValue value, String member) {
    return value instanceof JsonObject object && object.get(member) instanceof JsonArray array
        ? array.elements()
        : List.of();
  }

  JsonArray runs() {
    return JsonArray.of(runs);
  }

  /** Returns the tokens of each model, or every entry apart if a sum is too large to hold. */
  JsonValue usage() {
    try {
      return Unbinder.toJson(TokenUsage.sumPerModel(usage));
    } catch (IllegalArgumentException overflow) {
      return Unbinder.toJson(usage);
    }
  }

  /** Returns the spans, each followed by those inside it. */
  JsonArray spans() {
    List<JsonValue> rows = new ArrayList<>();
    Deque<Span> waiting = new ArrayDeque<>(roots);
    while (!waiting.isEmpty()) {
      Span span = waiting.pop();
      rows.add(span.toJson());
      for (int i = span.children.size() - 1; i >= 0; i--) {
        waiting.push(span.children.get(i));
      }
    }
    return JsonArray.of(rows);
  }
}
