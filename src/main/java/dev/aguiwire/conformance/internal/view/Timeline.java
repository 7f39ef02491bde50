package dev.aguiwire.conformance.internal.view;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.StepStartedEvent;
import dev.aguiwire.event.SubagentErrorEvent;
import dev.aguiwire.event.SubagentFinishedEvent;
import dev.aguiwire.event.SubagentFinishedSuspendedOutcome;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.internal.Engine;
import dev.aguiwire.stream.internal.EngineOptions;
import dev.aguiwire.stream.internal.account.ItemKind;
import dev.aguiwire.stream.internal.account.KnownIds;
import dev.aguiwire.stream.internal.account.Lookup;
import dev.aguiwire.stream.internal.account.Move;
import dev.aguiwire.stream.internal.account.OpenItems;
import dev.aguiwire.stream.internal.account.Owner;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The runs, steps, tool calls and subagents of a recording, and the tokens that its runs report. It
 * reads a checker's account, and so goes on where a consumer would stop.
 */
final class Timeline implements Engine.Observer {
  private final AgentNumbers owners;
  private final List<Span> roots = new ArrayList<>();
  private final List<JsonValue> runs = new ArrayList<>();
  private final List<TokenUsage> usage = new ArrayList<>();
  private Set<Span> inThisRun = new HashSet<>();
  private final Engine engine;

  /** By the account's item for a step or a subagent, and by its entry for a call. */
  private final Map<Object, Span> spans = new HashMap<>();

  private final Map<Integer, Deque<Span>> stepsByOwner = new HashMap<>();
  private @Nullable Span run;

  private Entry entry = new Entry(-1, JsonObject.EMPTY, JsonObject.EMPTY);
  private int owner;

  Timeline(AgentNumbers owners, EngineOptions options) {
    this.owners = owners;
    this.engine = new Engine(options, null, this);
  }

  /** Takes the next event, and returns the number of its owner. */
  int accept(Entry next) {
    entry = next;
    String name = entry.type().equals("SUBAGENT_STARTED") ? entry.text("name") : null;
    owner = owners.number(entry.text("subagentRunId"), name);
    engine.accept(entry.json());
    // Read as recorded, so that a run is drawn however malformed its first and last events are.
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
      default -> {}
    }
    return owner;
  }

  @Override
  public void onFinding(Finding finding) {} // The page has the checker's report.

  @Override
  public void onApplied(Lookup lookup) {
    Event event = lookup.event();
    Move move = lookup.move();
    boolean closes = move != null && move.action() == Move.Action.CLOSE;
    if (closes && !event.type().value().equals(entry.type())) {
      return; // The end of a chunked item, which a later event implies.
    }
    KnownIds ids = engine.account().ids();
    Owner known = ids.ownerOf(lookup);
    SubagentRunId subagent =
        lookup.call() != null ? ids.subagentOf(lookup.call()) : known == null ? null : known.tag();
    if (lookup.tag() == null && subagent != null) {
      owner = owners.number(subagent.value(), null);
    }
    Object key = lookup.call() != null ? lookup.call() : lookup.item();
    Span span = spans.get(key);
    if (event instanceof StepStartedEvent e) {
      Span step = open("step", e.stepName().value(), owner, spanOf(e.subagentRunId()), entry);
      spans.put(key, step);
      stepsByOwner.computeIfAbsent(owner, unused -> new ArrayDeque<>()).push(step);
    } else if (event instanceof SubagentStartedEvent e) {
      spans.put(
          key,
          open("subagent", owners.label(owner), owner, spanOf(e.parentSubagentRunId()), entry));
    } else if (event instanceof ToolCallStartEvent e && !(isChunk() && inThisRun.contains(span))) {
      span = open("tool", e.toolCallName(), owner, innermostSpanOf(subagent), entry);
      spans.put(key, span);
    }
    if (span != null && (closes || isChunk() || event instanceof ToolCallResultEvent)) {
      span.endAt(entry, statusOf(event));
    }
  }

  private boolean isChunk() {
    return entry.type().equals("TOOL_CALL_CHUNK");
  }

  private static @Nullable String statusOf(Event end) {
    boolean suspended =
        end instanceof SubagentFinishedEvent e
            && e.outcome() instanceof SubagentFinishedSuspendedOutcome;
    return suspended ? "suspended" : end instanceof SubagentErrorEvent ? "failed" : null;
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

  private @Nullable Span spanOf(@Nullable SubagentRunId tag) {
    OpenItems items = engine.account().items();
    Span subagent =
        tag == null ? null : spans.get(items.unclosed(ItemKind.SUBAGENT, tag.value(), tag));
    return subagent != null ? subagent : run;
  }

  private @Nullable Span innermostSpanOf(@Nullable SubagentRunId tag) {
    Deque<Span> steps = stepsByOwner.getOrDefault(owner, new ArrayDeque<>());
    while (!steps.isEmpty() && !steps.element().isOpen()) {
      steps.pop();
    }
    return steps.isEmpty() ? spanOf(tag) : steps.element();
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
    inThisRun = new HashSet<>();
    stepsByOwner.clear();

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
