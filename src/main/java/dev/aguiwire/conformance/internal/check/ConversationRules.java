package dev.aguiwire.conformance.internal.check;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.ReasoningMessageContentEvent;
import dev.aguiwire.event.ReasoningMessageEndEvent;
import dev.aguiwire.event.ReasoningMessageStartEvent;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedOutcome;
import dev.aguiwire.event.RunFinishedSuccessOutcome;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.TextMessageEndEvent;
import dev.aguiwire.event.TextMessageRole;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.event.ToolCallEndEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.stream.internal.account.Account;
import dev.aguiwire.stream.internal.account.KnownMessage;
import dev.aguiwire.stream.internal.account.Lookup;
import dev.aguiwire.stream.internal.rules.Uncertainty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Our own warnings about a stream that breaks no rule of the protocol, but shows wrongly or leaves
 * a history that model providers refuse on the next turn. Only the checker raises them.
 */
final class ConversationRules {
  private final Account account;
  private final Cursor cursor;
  private final Uncertainty uncertainty;
  private final @Nullable RunAgentInput request;
  private final ArgumentRules arguments;
  private final AnswerRules answers;
  private final SnapshotRules snapshots;

  ConversationRules(
      Account account, Cursor cursor, Uncertainty uncertainty, @Nullable RunAgentInput request) {
    this.account = account;
    this.cursor = cursor;
    this.uncertainty = uncertainty;
    this.request = request;
    arguments = new ArgumentRules(cursor, uncertainty);
    answers = new AnswerRules(cursor);
    snapshots = new SnapshotRules(cursor);
    if (request != null) {
      snapshots.inherit(request.messages());
    }
  }

  /** Takes an event that makes sense where it is, before the account takes it in. */
  void judge(Lookup lookup) {
    Event event = lookup.event();
    if (event instanceof TextMessageContentEvent e) {
      answers.append(lookup, e.delta());
    } else if (event instanceof ToolCallArgsEvent e) {
      arguments.append(e.toolCallId(), e.delta());
    } else if (event instanceof ReasoningMessageContentEvent e) {
      answers.append(lookup, e.delta());
    } else if (event instanceof TextMessageStartEvent e) {
      boolean isAnswer = e.role() == null || e.role().equals(TextMessageRole.ASSISTANT);
      if (!isAnswer) {
        answers.someoneElseSpeaks();
      }
      boolean isNew = account.ids().heldAs(requireNonNull(lookup.message())) == null;
      answers.start(e.messageId(), lookup, isAnswer, isNew);
    } else if (event instanceof TextMessageEndEvent e) {
      answers.end(lookup);
      snapshots.change(e.messageId().value());
    } else if (event instanceof ReasoningMessageStartEvent e) {
      answers.start(e.messageId(), lookup, false, true);
    } else if (event instanceof ReasoningMessageEndEvent) {
      answers.end(lookup);
    } else if (event instanceof ToolCallStartEvent e) {
      arguments.start(e, requireNonNull(lookup.call()));
      answers.callStarted();
      if (e.parentMessageId() != null) {
        snapshots.change(e.parentMessageId().value());
      }
    } else if (event instanceof ToolCallEndEvent e) {
      arguments.end(e.toolCallId());
      snapshots.change(e.toolCallId().value());
    } else if (event instanceof ToolCallResultEvent e) {
      arguments.answered(e.toolCallId());
      KnownMessage parent = requireNonNull(lookup.call()).parent();
      if (parent != null) {
        answers.answered(e.toolCallId(), parent);
      }
      snapshots.change(e.toolCallId().value());
    } else if (event instanceof MessagesSnapshotEvent e) {
      arguments.snapshot(e.messages());
      answers.snapshot(e.messages());
      snapshots.snapshot(e);
    } else if (event instanceof RunStartedEvent e) {
      startRun(e.input());
    } else if (event instanceof RunFinishedEvent e) {
      finishRun(e.outcome());
    } else if (event instanceof RunErrorEvent && account.phase() == Account.Phase.RUNNING) {
      stopShort("fails");
    }
  }

  private void startRun(@Nullable RunAgentInput echoed) {
    RunAgentInput input = echoed != null ? echoed : request;
    arguments.startRun(input == null ? List.of() : requireNonNullElse(input.tools(), List.of()));
    answers.startRun();
    snapshots.forget();
    if (echoed != null) {
      snapshots.inherit(echoed.messages());
    }
  }

  private void finishRun(@Nullable RunFinishedOutcome outcome) {
    if (outcome instanceof RunFinishedCancelledOutcome) {
      stopShort("is cancelled");
      return;
    }
    arguments.finishRun();
    boolean success =
        (outcome == null || outcome instanceof RunFinishedSuccessOutcome)
            && !cursor.isFaultedWithin("/outcome");
    if (success) {
      answers.succeeded();
    }
    if (!uncertainty.lostToolEvent()) {
      snapshots.finishRun(waiting -> !success || mayWait(waiting));
    }
  }

  /** Whether the call may be the front end's. The outcome's own rules judge a pending one. */
  private boolean mayWait(HistoryRules.Unanswered waiting) {
    return account.ids().isPending(waiting.call().id())
        || account.isFrontendTool(waiting.call().function().name())
        || (!account.knowsTools() && waiting.since() == HistoryRules.Since.NOTHING);
  }

  /** No rule asks such a run for its results, but someone has to supply them before the next. */
  private void stopShort(String how) {
    if (uncertainty.lostToolEvent()) {
      return;
    }
    snapshots.finishRun(waiting -> true);
    if (!account.knowsTools()) {
      return; // Any of the calls may be the front end's.
    }
    for (ToolCallId id : account.ids().pendingCalls()) {
      if (!account.isFrontendTool(account.ids().call(id.value()).name())) {
        String message =
            "the run " + how + " and leaves call " + quote(id.value()) + " without a result";
        cursor.report(
            Finding.of(Rule.TOOL_CALL_HAS_RESULT, message)
                .withItemId(id.value())
                .withSeverity(Severity.INFO));
      }
    }
  }
}
