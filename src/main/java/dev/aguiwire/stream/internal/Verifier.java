package dev.aguiwire.stream.internal;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventType;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.internal.IdTable;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.account.ItemKind;
import dev.aguiwire.stream.internal.account.Move;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The order rules: run lifecycle, open items and ownership, over events whose chunks are expanded.
 *
 * <p>Judging and tracking are separate, so that a writer can {@link #test} an event and leave no
 * trace. After a breach the tracking assumes the likeliest intent, so that the events which follow
 * from the same fault pass. Not thread-safe.
 */
public final class Verifier {
  private enum Phase {
    BEFORE_FIRST_RUN,
    RUNNING,
    /** Events came with no RUN_STARTED ahead of them. */
    RUNNING_UNANNOUNCED,
    /** Events went on after a terminal event. */
    RUNNING_PAST_END,
    FINISHED,
    ERRORED
  }

  /** Hears of a breach, and of the type of event, if any, whose absence would account for it. */
  private interface Objections {
    void raise(Finding finding, @Nullable EventType missing);
  }

  private final Limits limits;
  private final Objections report;
  private final LostEvents lost = new LostEvents();
  private Phase phase = Phase.BEFORE_FIRST_RUN;
  private String runId = "";

  /** Runs that another run started inside of. Each may yet go on and end. */
  private int outerRuns;

  /** The index of the event as recorded, or -1 if nobody says. */
  private long position = -1;

  private long lastLostAt = -1;

  private OpenItems items;
  private Owners owners = new Owners();
  private IdTable<Boolean> announcedSubagents = new IdTable<>();

  /** A verifier at the start of a stream. */
  public Verifier(Limits limits, Consumer<Finding> findings) {
    this.limits = limits;
    this.items = new OpenItems(limits);
    this.report =
        (finding, missing) -> {
          if (missing == null || !lost.explain(missing)) {
            findings.accept(finding);
          }
        };
  }

  /**
   * The first breach that the event would be, or null if it may come next. Changes nothing.
   *
   * @throws LimitExceededException if the event would open one item too many
   */
  public @Nullable Finding test(Event event) {
    List<Finding> found = new ArrayList<>(0);
    Objections collect = (finding, missing) -> found.add(finding);
    Move move = Move.of(event);
    judgeLifecycle(event, move, collect);
    judgeItems(event, move, collect);
    if (!found.isEmpty()) {
      return found.get(0);
    }
    if (move != null && move.action() == Move.Action.OPEN) {
      items.requireRoom(move);
    }
    return owners.judge(event, move);
  }

  /**
   * Reports the event's breaches and moves past it.
   *
   * @return whether a reducer can make sense of the event; always true for a legal one
   */
  public boolean accept(Event event) {
    lost.arrived();
    Move move = Move.of(event);
    if (move == null || phase != Phase.RUNNING) {
      judgeLifecycle(event, move, report);
      if (endsOrStartsRun(event)) {
        judgeItems(event, null, report);
        return crossRunBoundary(event);
      }
      if (!isRunning() && !isLeftover(move)) {
        resumeWithoutStart();
      }
    }
    boolean inOrder = judgeItems(event, move, report);
    Finding mismatch = owners.judge(event, move);
    if (mismatch != null) {
      owners.dispute(event, move);
      if (inOrder) {
        report.raise(mismatch, null);
      }
    }
    owners.note(event, move);
    if (event instanceof SubagentStartedEvent started) {
      announce(started);
    }
    return move == null || items.apply(move, position);
  }

  /** The finding for a stream that ends here, or null if its last run is over. */
  public @Nullable Finding truncation() {
    String message =
        switch (phase) {
          case BEFORE_FIRST_RUN -> "the stream ended before any run started";
          case RUNNING ->
              "the stream ended before run "
                  + quote(runId)
                  + " did, with no RUN_FINISHED or RUN_ERROR";
          case RUNNING_UNANNOUNCED -> "the stream ended with no RUN_FINISHED or RUN_ERROR";
          case RUNNING_PAST_END, FINISHED, ERRORED -> null;
        };
    return message == null || lost.explainTruncation()
        ? null
        : Findings.fatal(Rule.RUN_ENDS_WITH_TERMINAL_EVENT, "", message);
  }

  /** The events that would close all that is open, the latest opened first. Changes nothing. */
  public List<Event> closers() {
    List<Event> closers = new ArrayList<>();
    for (OpenItems.Item item : items.owed()) {
      closers.add(item.opening.kind().closing(item.opening.id(), owners.tagOf(item.opening)));
    }
    Collections.reverse(closers);
    return closers;
  }

  /** Allows for an event that was reported and dropped; null if even its type is unknown. */
  void lose(@Nullable EventType type) {
    lost.add(type);
    lastLostAt = position;
  }

  /** Counts a recorded event, so that a mend can say where an item was opened. */
  void advance() {
    position++;
  }

  boolean isOpen(ItemKind kind, String id) {
    return items.isOwed(items.find(kind, id));
  }

  private boolean isRunning() {
    return phase == Phase.RUNNING
        || phase == Phase.RUNNING_UNANNOUNCED
        || phase == Phase.RUNNING_PAST_END;
  }

  private static boolean endsOrStartsRun(Event event) {
    return event instanceof RunStartedEvent
        || event instanceof RunFinishedEvent
        || event instanceof RunErrorEvent;
  }

  /** Whether the move belongs to an item already reported as open at a premature RUN_FINISHED. */
  private boolean isLeftover(@Nullable Move move) {
    return phase == Phase.FINISHED
        && move != null
        && move.action() != Move.Action.OPEN
        && items.find(move) != null;
  }

  private void judgeLifecycle(Event event, @Nullable Move move, Objections objections) {
    if (event instanceof RunStartedEvent) {
      if (phase == Phase.RUNNING) {
        String message = "RUN_STARTED while run " + quote(runId) + " is still active";
        objections.raise(
            Findings.fatal(Rule.RUN_START_NOT_NESTED, "/type", message), EventType.RUN_FINISHED);
      }
      return;
    }
    boolean allowedBetweenRuns = event instanceof RunErrorEvent && phase != Phase.ERRORED;
    if (isRunning() || allowedBetweenRuns || outerRuns > 0 || isLeftover(move)) {
      return;
    }
    String type = event.type().value();
    Finding finding =
        switch (phase) {
          case FINISHED ->
              Findings.fatal(
                  Rule.NOTHING_AFTER_RUN_FINISHED,
                  "/type",
                  type + " after RUN_FINISHED has ended the run");
          case ERRORED ->
              Findings.fatal(
                  Rule.NOTHING_AFTER_RUN_ERROR,
                  "/type",
                  type + " after RUN_ERROR has ended the run");
          default ->
              Findings.fatal(
                  Rule.STREAM_OPENS_WITH_RUN_EVENT,
                  "/type",
                  "the stream opens with " + type + ", not with RUN_STARTED");
        };
    objections.raise(finding, EventType.RUN_STARTED);
  }

  /** Returns false if the event's own item is at fault. */
  private boolean judgeItems(Event event, @Nullable Move move, Objections objections) {
    if (move == null) {
      if (event instanceof RunFinishedEvent finished) {
        judgeLeftOpen(finished, objections);
      }
      return true;
    }
    OpenItems.Item item = items.find(move);
    if (move.action() != Move.Action.OPEN) {
      if (item == null) {
        objections.raise(unopened(event, move).withItemId(move.id()), move.kind().opener);
      }
      return item != null;
    }
    if (items.isOwed(item)) {
      String message = event.type().value() + " for " + move.describe() + ", which is already open";
      objections.raise(
          Findings.fatal(move.kind().openedTwice, move.kind().idPointer, message)
              .withItemId(move.id()),
          closerIfLost(requireNonNull(item)));
      return false;
    }
    if (event instanceof SubagentStartedEvent started) {
      judgeAnnouncement(started, objections);
    }
    return true;
  }

  private Finding unopened(Event event, Move move) {
    ItemKind kind = move.kind();
    OpenItems.Item other = kind == ItemKind.STEP ? items.stepNamed(move.id()) : null;
    if (other != null) {
      return Findings.fatal(
          Rule.STEP_FINISH_SAME_OWNER,
          move.tag() == null ? kind.idPointer : "/subagentRunId",
          "%s is finished by %s, but was started by %s"
              .formatted(
                  kind.describe(move.id()),
                  Findings.owner(move.tag()),
                  Findings.owner(other.opening.tag())));
    }
    return Findings.fatal(
        move.action() == Move.Action.CLOSE ? kind.closedUnopened : kind.continuedUnopened,
        kind.idPointer,
        event.type().value()
            + " for "
            + move.describe()
            + (kind == ItemKind.SUBAGENT ? ", which is not active" : ", which is not open"));
  }

  private void judgeAnnouncement(SubagentStartedEvent started, Objections objections) {
    String id = started.subagentRunId().value();
    if (phase == Phase.RUNNING
        && announcedSubagents.get(id) != null
        && items.find(ItemKind.SUBAGENT, id) == null) {
      String message =
          "subagent " + quote(id) + " has already ended in this run, and is started again";
      objections.raise(
          Findings.fatal(Rule.SUBAGENT_ID_NOT_REUSED, "/subagentRunId", message), null);
    }
    SubagentRunId parent = started.parentSubagentRunId();
    if (parent != null && announcedSubagents.get(parent.value()) == null) {
      String message =
          "subagent %s names %s as its parent, which this run has not announced"
              .formatted(quote(id), quote(parent.value()));
      objections.raise(
          Findings.fatal(Rule.SUBAGENT_PARENT_ANNOUNCED, "/parentSubagentRunId", message)
              .withItemId(parent.value()),
          EventType.SUBAGENT_STARTED);
    }
  }

  private void announce(SubagentStartedEvent started) {
    announcedSubagents.put(started.subagentRunId().value(), true);
    SubagentRunId parent = started.parentSubagentRunId();
    if (parent != null && announcedSubagents.put(parent.value(), true) == null) {
      items.assume(new Move(ItemKind.SUBAGENT, Move.Action.OPEN, parent.value(), parent));
    }
  }

  private void judgeLeftOpen(RunFinishedEvent finished, Objections objections) {
    for (OpenItems.Item item : items.owed()) {
      ItemKind kind = item.opening.kind();
      Rule rule = kind.leftOpen;
      if (kind != ItemKind.SUBAGENT && finished.outcome() instanceof RunFinishedCancelledOutcome) {
        rule = Rule.CANCEL_CLOSES_EVERYTHING;
      } else if (kind != ItemKind.SUBAGENT
          && finished.outcome() instanceof RunFinishedInterruptOutcome) {
        rule = Rule.INTERRUPTED_RUN_IS_CLOSED;
      }
      String what = item.opening.describe();
      String since = item.openedAt < 0 ? "" : ", opened at event " + item.openedAt + ",";
      objections.raise(
          Findings.fatal(rule, "", "RUN_FINISHED while " + what + " is still open")
              .withItemId(item.opening.id())
              .withMend(
                  "Send " + kind.closer.value() + " for " + what + since + " before RUN_FINISHED."),
          closerIfLost(item));
    }
  }

  /** The item's end, or null if nothing was lost since it opened, so that its end was not. */
  private @Nullable EventType closerIfLost(OpenItems.Item item) {
    return lastLostAt >= item.openedAt ? item.opening.kind().closer : null;
  }

  private boolean crossRunBoundary(Event event) {
    if (event instanceof RunStartedEvent started) {
      return startRun(started);
    }
    boolean failed = event instanceof RunErrorEvent;
    boolean legal = isRunning() || (failed && phase != Phase.ERRORED);
    if (!isRunning() && outerRuns > 0) {
      outerRuns--;
    }
    items.excuseAll();
    phase = failed ? Phase.ERRORED : Phase.FINISHED;
    return legal;
  }

  private boolean startRun(RunStartedEvent started) {
    if (phase == Phase.RUNNING && started.runId().value().equals(runId)) {
      return false;
    }
    if (phase == Phase.RUNNING) {
      outerRuns++;
    }
    if (isRunning()) {
      items.excuseAll();
    } else {
      items = new OpenItems(limits);
    }
    if (phase != Phase.RUNNING_UNANNOUNCED) {
      // New tables, since clearing one costs as much as the largest run so far.
      owners = new Owners();
      announcedSubagents = new IdTable<>();
    }
    lost.clear();
    phase = Phase.RUNNING;
    runId = started.runId().value();
    owners.note(started, null);
    return true;
  }

  private void resumeWithoutStart() {
    outerRuns = Math.max(0, outerRuns - 1);
    phase = phase == Phase.BEFORE_FIRST_RUN ? Phase.RUNNING_UNANNOUNCED : Phase.RUNNING_PAST_END;
    owners = new Owners();
  }
}
