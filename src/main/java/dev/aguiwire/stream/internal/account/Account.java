package dev.aguiwire.stream.internal.account;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.event.ActivityDeltaEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.StateDeltaEvent;
import dev.aguiwire.event.StateSnapshotEvent;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.input.Tool;
import dev.aguiwire.internal.IdTable;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatchException;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Transcript;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where a stream stands: its run, what is open, its messages and calls, the state, and the
 * interrupts that wait for an answer.
 *
 * <p>Each expanded event is {@linkplain #lookUp looked up}, which changes nothing; then judged by
 * whoever has rules; then {@linkplain #apply applied}. The account takes any event in any order,
 * and after a breach assumes the likeliest intent. Not thread-safe.
 */
public final class Account {
  /** Where the stream is, as to runs. */
  public enum Phase {
    BEFORE_FIRST_RUN,
    RUNNING,
    /** Events came with no RUN_STARTED ahead of them. */
    RUNNING_UNANNOUNCED,
    /** Events went on after a terminal event. */
    RUNNING_PAST_END,
    FINISHED,
    ERRORED
  }

  /** What a run has said of a subagent. */
  public enum Subagent {
    /** It was only named as another's parent. */
    NAMED,
    STARTED,
    ENDED
  }

  private final Limits limits;
  private final Consumer<JsonValue> withinLimits = this::requireWithinLimits;
  private final KnownIds ids = new KnownIds();
  private final @Nullable Set<String> requestTools;
  private @Nullable Set<String> frontendTools;
  private OpenItems items;
  private IdTable<Subagent> subagents = new IdTable<>();
  private List<Interrupt> openInterrupts = List.of();
  private JsonValue state = JsonObject.EMPTY;
  private boolean stateIsKnown;
  private Phase phase = Phase.BEFORE_FIRST_RUN;
  private @Nullable RunId runId;

  /** Runs that another run started inside of. Each may yet go on and end. */
  private int outerRuns;

  private long position = -1;

  /**
   * An account at the start of a stream.
   *
   * @param start what the consumer holds; if null, an echoed input serves
   */
  public Account(Limits limits, @Nullable Transcript start) {
    this.limits = limits;
    this.items = new OpenItems(limits);
    this.requestTools = start == null ? null : namesOf(start.tools());
    this.frontendTools = requestTools;
    if (start != null) {
      state = start.state();
      stateIsKnown = true;
      openInterrupts = start.openInterrupts();
      ids.learn(start.messages(), false);
    }
  }

  /** Where the stream is, as to runs. */
  public Phase phase() {
    return phase;
  }

  /** The id of the latest run, or null if none has started. */
  public @Nullable RunId runId() {
    return runId;
  }

  /** Whether a run was left unfinished when another started, and so may account for an event. */
  public boolean hasOuterRun() {
    return outerRuns > 0;
  }

  /** What is open in the latest run. */
  public OpenItems items() {
    return items;
  }

  /** The messages and calls. */
  public KnownIds ids() {
    return ids;
  }

  /** What this run has said of a subagent, or null if nothing. */
  public @Nullable Subagent subagent(SubagentRunId id) {
    return subagents.get(id.value());
  }

  /** The interrupts that the next input has to answer. They stay open until a run finishes. */
  public List<Interrupt> openInterrupts() {
    return openInterrupts;
  }

  /** The state so far: the same instance until an event changes it. */
  public JsonValue state() {
    return state;
  }

  /** Whether a request, an echoed input or a snapshot has said what the state is. */
  public boolean stateIsKnown() {
    return stateIsKnown;
  }

  /** Whether a request or an echoed input has said which tools the front end has. */
  public boolean knowsTools() {
    return frontendTools != null;
  }

  /** Whether the front end is known to have this tool. */
  public boolean isFrontendTool(@Nullable String name) {
    return frontendTools != null && frontendTools.contains(name);
  }

  /** The event that ends an item. A subagent that never said it finished is not made a success. */
  public Event closerOf(Item item) {
    Move opening = item.opening;
    return opening.kind().closing(opening.id(), ids.changedHands(item) ? null : opening.tag());
  }

  /** The events that would close all that is open, the latest opened first. */
  public List<Event> closers() {
    List<Event> closers = new ArrayList<>();
    items.unclosed().forEach(item -> closers.add(closerOf(item)));
    Collections.reverse(closers);
    return closers;
  }

  /** The index of the event as recorded, or -1 if nobody counts. */
  public long position() {
    return position;
  }

  /** Counts a recorded event, so that a finding can say where an item was opened. */
  public void advance() {
    position++;
  }

  /** Looks up an expanded event and applies it, for a reader that judges nothing. */
  public void accept(Event event) {
    apply(lookUp(event));
  }

  /** Finds what the account has on an expanded event. */
  public Lookup lookUp(Event event) {
    Lookup lookup = new Lookup(event);
    Move move = lookup.move;
    if (move != null) {
      Item item = items.find(move);
      boolean opens = move.action() == Move.Action.OPEN;
      lookup.item = item;
      if (move.action() == Move.Action.CONTINUE
          && item != null
          && item.unclosed
          && phase == Phase.RUNNING) {
        ids.fillFrom(item, lookup);
        return lookup;
      }
      lookup.makesSense = opens ? item == null || !item.unclosed : item != null && item.started;
      // What was open at a premature RUN_FINISHED has been reported, and may go on.
      lookup.outsideRun = !isRunning() && !(phase == Phase.FINISHED && !opens && item != null);
      ids.fill(lookup);
      return lookup;
    }
    if (event instanceof RunStartedEvent started) {
      lookup.makesSense = phase != Phase.RUNNING || !started.runId().equals(runId);
    } else if (event instanceof RunFinishedEvent || event instanceof RunErrorEvent) {
      lookup.makesSense = isRunning() || (event instanceof RunErrorEvent && phase != Phase.ERRORED);
      lookup.outsideRun = !lookup.makesSense;
    } else {
      lookup.outsideRun = !isRunning();
      ids.fill(lookup);
    }
    try {
      lookup.value = valueAfter(lookup);
    } catch (JsonPatchException | LimitExceededException e) {
      lookup.failure = e;
    }
    return lookup;
  }

  /**
   * Takes in the event that was last looked up.
   *
   * @throws LimitExceededException if it would pass a limit, and then nothing has changed
   */
  public void apply(Lookup lookup) {
    Move move = lookup.move;
    // Nearly every event is a delta that changes nothing here.
    if (move == null
        || move.action() != Move.Action.CONTINUE
        || lookup.item == null
        || lookup.outsideRun
        || lookup.disputed) {
      change(lookup, move);
    }
  }

  private void change(Lookup lookup, @Nullable Move move) {
    if (lookup.failure instanceof LimitExceededException limit) {
      throw limit;
    }
    if (move != null && move.action() == Move.Action.OPEN) {
      items.requireRoom(move);
    }
    if (move == null && applyToRun(lookup)) {
      return;
    }
    if (lookup.outsideRun) {
      outerRuns = Math.max(0, outerRuns - 1);
      phase = phase == Phase.BEFORE_FIRST_RUN ? Phase.RUNNING_UNANNOUNCED : Phase.RUNNING_PAST_END;
      ids.forgetOwners();
    }
    ids.apply(lookup);
    if (move != null) {
      applyToItem(lookup, move);
    }
  }

  /** Returns whether the event starts or ends a run, and so has been dealt with. */
  private boolean applyToRun(Lookup lookup) {
    Event event = lookup.event;
    if (lookup.value != null && !(event instanceof ActivityDeltaEvent)) {
      state = lookup.value;
      stateIsKnown |= event instanceof StateSnapshotEvent;
    }
    if (event instanceof RunStartedEvent started) {
      if (lookup.makesSense) {
        startRun(started);
      }
      return true;
    }
    if (event instanceof RunFinishedEvent finished) {
      if (lookup.makesSense || phase == Phase.BEFORE_FIRST_RUN) {
        openInterrupts =
            finished.outcome() instanceof RunFinishedInterruptOutcome asked
                ? asked.interrupts()
                : List.of();
      }
    } else if (!(event instanceof RunErrorEvent)) {
      return false;
    }
    outerRuns -= !isRunning() && outerRuns > 0 ? 1 : 0;
    items.ignoreAll();
    phase = event instanceof RunErrorEvent ? Phase.ERRORED : Phase.FINISHED;
    return true;
  }

  private void startRun(RunStartedEvent started) {
    outerRuns += phase == Phase.RUNNING ? 1 : 0;
    // New tables, since clearing one costs as much as the largest run so far.
    if (isRunning()) {
      items.ignoreAll();
    } else {
      items = new OpenItems(limits);
    }
    if (phase != Phase.RUNNING_UNANNOUNCED) {
      ids.forgetOwners();
      subagents = new IdTable<>();
    }
    ids.startRun();
    phase = Phase.RUNNING;
    RunAgentInput echo = started.input();
    stateIsKnown |= echo != null && runId == null;
    runId = started.runId();
    frontendTools =
        echo == null ? requestTools : namesOf(requireNonNullElse(echo.tools(), List.of()));
    if (echo != null) {
      ids.learn(echo.messages(), false);
      ids.learnOwners(echo.messages(), false);
    }
  }

  private void applyToItem(Lookup lookup, Move move) {
    if (lookup.event instanceof SubagentStartedEvent started) {
      subagents.put(move.id(), Subagent.STARTED);
      SubagentRunId parent = started.parentSubagentRunId();
      if (parent != null && subagents.putIfAbsent(parent.value(), Subagent.NAMED) == null) {
        items.assume(new Move(ItemKind.SUBAGENT, Move.Action.OPEN, parent.value(), parent));
      }
    } else if (move.kind() == ItemKind.SUBAGENT && lookup.makesSense) {
      subagents.put(move.id(), Subagent.ENDED);
    }
    Item item = items.apply(move, lookup.item);
    if (item != null && move.action() == Move.Action.OPEN && lookup.makesSense) {
      item.openedAt = position;
      item.message = lookup.message;
      item.call = lookup.call;
      lookup.item = item;
    }
  }

  private @Nullable JsonValue valueAfter(Lookup lookup) {
    Event event = lookup.event;
    if (event instanceof StateDeltaEvent delta) {
      return requireWithinLimits(delta.delta().apply(state(), withinLimits));
    } else if (event instanceof StateSnapshotEvent snapshot) {
      return requireWithinLimits(snapshot.snapshot());
    } else if (event instanceof ActivityDeltaEvent delta) {
      JsonObject content = ids.activityContent(requireNonNull(lookup.message));
      return content == null ? null : delta.patch().apply(content, withinLimits);
    } else if (event instanceof RunStartedEvent started && !stateIsKnown && runId == null) {
      JsonValue echoed = started.input() == null ? null : started.input().state();
      return echoed == null ? null : requireWithinLimits(echoed);
    }
    return null;
  }

  private JsonValue requireWithinLimits(JsonValue value) {
    if (value.textLength() > limits.maxStateSize()) {
      throw limits.exceeded(Limit.STATE_SIZE);
    }
    if (value.depth() > limits.maxStateDepth()) {
      throw limits.exceeded(Limit.STATE_DEPTH);
    }
    return value;
  }

  private boolean isRunning() {
    return phase == Phase.RUNNING
        || phase == Phase.RUNNING_UNANNOUNCED
        || phase == Phase.RUNNING_PAST_END;
  }

  private static Set<String> namesOf(List<Tool> tools) {
    Set<String> names = new HashSet<>();
    tools.forEach(tool -> names.add(tool.name()));
    return names;
  }
}
