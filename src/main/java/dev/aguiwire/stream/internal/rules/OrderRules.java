package dev.aguiwire.stream.internal.rules;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.ActivityDeltaEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventType;
import dev.aguiwire.event.ReasoningEncryptedValueEvent;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.Findings;
import dev.aguiwire.stream.internal.account.Account;
import dev.aguiwire.stream.internal.account.Account.Phase;
import dev.aguiwire.stream.internal.account.Item;
import dev.aguiwire.stream.internal.account.ItemKind;
import dev.aguiwire.stream.internal.account.Lookup;
import dev.aguiwire.stream.internal.account.Move;
import dev.aguiwire.stream.internal.account.Owner;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rules at whose breach a consumer stops: on runs, open items and owners. Not thread-safe. */
public final class OrderRules {
  private final Account account;
  private final Consumer<Finding> findings;
  private final LostEvents lost = new LostEvents();
  private long lastLostAt = -1;

  /** The rules over this account. */
  public OrderRules(Account account, Consumer<Finding> findings) {
    this.account = account;
    this.findings = findings;
  }

  /** Reports an event's breaches. */
  public void judge(Lookup lookup) {
    lost.arrived();
    Event event = lookup.event();
    Move move = lookup.move();
    if (lookup.isOutsideRun() && !account.hasOuterRun()) {
      raise(outsideRun(event.type().value()), EventType.RUN_STARTED);
    }
    boolean inOrder = move == null || judgeItem(lookup, move);
    Finding mismatch =
        event instanceof ToolCallStartEvent start ? parentMismatch(lookup, start) : null;
    if (mismatch == null && lookup.tag() != null) {
      mismatch = ownerMismatch(lookup);
    }
    if (mismatch != null) {
      lookup.disputeOwner();
      if (inOrder) {
        findings.accept(mismatch);
      }
    } else if (event instanceof RunFinishedEvent finished) {
      judgeUnclosed(finished);
    } else if (event instanceof RunStartedEvent) {
      if (account.phase() == Phase.RUNNING) {
        String message = "RUN_STARTED while " + run() + " is still active";
        raise(Findings.fatal(Rule.RUN_START_NOT_NESTED, "/type", message), EventType.RUN_FINISHED);
      }
      if (lookup.makesSense()) {
        lost.clear();
      }
    }
  }

  /** Reports a stream that ends here, unless its last run is over. */
  public void judgeEnd() {
    String message =
        switch (account.phase()) {
          case BEFORE_FIRST_RUN -> "the stream ended before any run started";
          case RUNNING ->
              "the stream ended before " + run() + " did, with no RUN_FINISHED or RUN_ERROR";
          case RUNNING_UNANNOUNCED -> "the stream ended with no RUN_FINISHED or RUN_ERROR";
          case RUNNING_PAST_END, FINISHED, ERRORED -> null;
        };
    if (message != null && !lost.explainTruncation()) {
      findings.accept(Findings.fatal(Rule.RUN_ENDS_WITH_TERMINAL_EVENT, "", message));
    }
  }

  /** Allows for an event that was reported and dropped; null if even its type is unknown. */
  public void lose(@Nullable EventType type) {
    lost.add(type);
    lastLostAt = account.position();
  }

  /** Reports a breach, unless it follows from the loss of an event of the given type. */
  private void raise(Finding finding, @Nullable EventType missing) {
    if (missing == null || !lost.explain(missing)) {
      findings.accept(finding);
    }
  }

  private String run() {
    return "run " + quote(requireNonNull(account.runId()).value());
  }

  private Finding outsideRun(String type) {
    return switch (account.phase()) {
      case FINISHED ->
          Findings.fatal(
              Rule.NOTHING_AFTER_RUN_FINISHED,
              "/type",
              type + " after RUN_FINISHED has ended the run");
      case ERRORED ->
          Findings.fatal(
              Rule.NOTHING_AFTER_RUN_ERROR, "/type", type + " after RUN_ERROR has ended the run");
      default ->
          Findings.fatal(
              Rule.STREAM_OPENS_WITH_RUN_EVENT,
              "/type",
              "the stream opens with " + type + ", not with RUN_STARTED");
    };
  }

  /** Returns false if the event's own item is at fault. */
  private boolean judgeItem(Lookup lookup, Move move) {
    Item item = lookup.item();
    if (move.action() != Move.Action.OPEN) {
      if (item == null) {
        raise(unopened(lookup.event(), move).withItemId(move.id()), move.kind().opener);
      }
      return item != null;
    }
    if (item != null && item.isUnclosed()) {
      String message =
          lookup.event().type().value() + " for " + move.describe() + ", which is already open";
      raise(
          Findings.fatal(move.kind().openedTwice, move.kind().idPointer, message)
              .withItemId(move.id()),
          closerIfLost(item));
      return false;
    }
    if (lookup.event() instanceof SubagentStartedEvent started) {
      judgeAnnouncement(started, item != null);
    }
    return true;
  }

  private Finding unopened(Event event, Move move) {
    ItemKind kind = move.kind();
    Collection<Item> others =
        kind == ItemKind.STEP ? account.items().stepsNamed(move.id()) : List.of();
    if (!others.isEmpty()) {
      return Findings.fatal(
          Rule.STEP_FINISH_SAME_OWNER,
          move.tag() == null ? kind.idPointer : "/subagentRunId",
          "%s is finished by %s, but was started by %s"
              .formatted(
                  kind.describe(move.id()),
                  Findings.owner(move.tag()),
                  Findings.owner(others.iterator().next().opening().tag())));
    }
    String state = kind == ItemKind.SUBAGENT ? ", which is not active" : ", which is not open";
    return Findings.fatal(
        move.action() == Move.Action.CLOSE ? kind.closedUnopened : kind.continuedUnopened,
        kind.idPointer,
        event.type().value() + " for " + move.describe() + state);
  }

  private void judgeAnnouncement(SubagentStartedEvent started, boolean reported) {
    SubagentRunId id = started.subagentRunId();
    if (account.phase() == Phase.RUNNING && !reported && account.subagent(id) != null) {
      String message =
          "subagent " + quote(id.value()) + " has already ended in this run, and is started again";
      findings.accept(Findings.fatal(Rule.SUBAGENT_ID_NOT_REUSED, "/subagentRunId", message));
    }
    SubagentRunId parent = started.parentSubagentRunId();
    if (parent != null && account.subagent(parent) == null) {
      String message =
          "subagent %s names %s as its parent, which this run has not announced"
              .formatted(quote(id.value()), quote(parent.value()));
      raise(
          Findings.fatal(Rule.SUBAGENT_PARENT_ANNOUNCED, "/parentSubagentRunId", message)
              .withItemId(parent.value()),
          EventType.SUBAGENT_STARTED);
    }
  }

  private void judgeUnclosed(RunFinishedEvent finished) {
    for (Item item : account.items().unclosed()) {
      ItemKind kind = item.opening().kind();
      Rule rule = kind.leftOpen;
      if (kind != ItemKind.SUBAGENT && finished.outcome() instanceof RunFinishedCancelledOutcome) {
        rule = Rule.CANCEL_CLOSES_EVERYTHING;
      } else if (kind != ItemKind.SUBAGENT
          && finished.outcome() instanceof RunFinishedInterruptOutcome) {
        rule = Rule.INTERRUPTED_RUN_IS_CLOSED;
      }
      String what = item.opening().describe();
      String since = item.openedAt() < 0 ? "" : ", opened at event " + item.openedAt() + ",";
      raise(
          Findings.fatal(rule, "", "RUN_FINISHED while " + what + " is still open")
              .withItemId(item.opening().id())
              .withMend(
                  "Send " + kind.closer.value() + " for " + what + since + " before RUN_FINISHED."),
          closerIfLost(item));
    }
  }

  /** The item's end, or null if nothing was lost since it opened, so that its end was not. */
  private @Nullable EventType closerIfLost(Item item) {
    return lastLostAt >= item.openedAt() ? item.opening().kind().closer : null;
  }

  private @Nullable Finding parentMismatch(Lookup lookup, ToolCallStartEvent start) {
    Owner parent = account.ids().parentOwnerOf(lookup);
    Owner call = account.ids().ownerOf(lookup);
    boolean tagged = lookup.tag() != null;
    SubagentRunId tag = tagged || call == null ? lookup.tag() : call.tag();
    if (parent == null || !parent.rejects(tag) || (!tagged && (call == null || call.disputed()))) {
      return null;
    }
    return Findings.fatal(
        Rule.TOOL_OWNER_MATCHES_PARENT,
        tagged ? "/subagentRunId" : "/parentMessageId",
        "tool call %s belongs to %s, but its parent message %s belongs to %s"
            .formatted(
                quote(start.toolCallId().value()),
                Findings.owner(tag),
                quote(requireNonNull(start.parentMessageId()).value()),
                Findings.owner(parent.tag())));
  }

  private @Nullable Finding ownerMismatch(Lookup lookup) {
    Owner owner = account.ids().ownerOf(lookup);
    if (owner == null || !owner.rejects(lookup.tag())) {
      return null;
    }
    String what;
    if (lookup.event() instanceof ActivityDeltaEvent e) {
      what = "activity " + quote(e.messageId().value());
    } else if (lookup.event() instanceof ReasoningEncryptedValueEvent e) {
      what = (lookup.call() != null ? "tool call " : "message ") + quote(e.entityId());
    } else {
      what = requireNonNull(lookup.move()).describe();
    }
    return Findings.fatal(
        Rule.CONTINUATION_OWNER_AGREES,
        "/subagentRunId",
        "%s comes from %s, but %s belongs to %s"
            .formatted(
                lookup.event().type().value(),
                Findings.owner(lookup.tag()),
                what,
                Findings.owner(owner.tag())));
  }
}
