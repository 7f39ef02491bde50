package dev.aguiwire.stream.internal.rules;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.RunFinishedOutcome;
import dev.aguiwire.event.RunFinishedSuccessOutcome;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.stream.internal.account.Account;
import dev.aguiwire.stream.internal.account.ItemKind;
import dev.aguiwire.stream.internal.account.KnownCall;
import dev.aguiwire.stream.internal.account.KnownIds;
import dev.aguiwire.stream.internal.account.KnownMessage;
import dev.aguiwire.stream.internal.account.Lookup;
import dev.aguiwire.stream.internal.account.UnansweredCall;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The rules on who answers a tool call, and on what a run says about the calls it leaves. */
final class ToolCallRules {
  private static final String CALL_ID = "/toolCallId";
  private static final String PENDING = "/outcome/pendingToolCallIds";
  private static final int IDS_QUOTED = 4;

  private final Account account;
  private final KnownIds ids;
  private final Reporter reporter;
  private final Uncertainty uncertainty;

  ToolCallRules(Account account, Reporter reporter, Uncertainty uncertainty) {
    this.account = account;
    this.ids = account.ids();
    this.reporter = reporter;
    this.uncertainty = uncertainty;
  }

  void judge(Lookup lookup) {
    if (lookup.event() instanceof ToolCallStartEvent start) {
      judgeReopening(start, requireNonNull(lookup.call()), lookup.message());
    } else if (lookup.event() instanceof ToolCallResultEvent result) {
      judgeResult(result.toolCallId(), requireNonNull(lookup.call()), lookup.message());
    } else if (lookup.event() instanceof MessagesSnapshotEvent snapshot) {
      judgeSnapshot(snapshot.messages());
    }
  }

  void judgeOutcome(@Nullable RunFinishedOutcome outcome) {
    if (uncertainty.lostToolEvent()) {
      return;
    }
    if (outcome instanceof RunFinishedInterruptOutcome asked) {
      judgeInterrupts(asked.interrupts());
    } else if (outcome instanceof RunFinishedSuccessOutcome success) {
      judgePending(requireNonNullElse(success.pendingToolCallIds(), List.of()));
    } else if (outcome == null) {
      judgePending(List.of());
    }
  }

  /** A field that the second start leaves out contradicts nothing. */
  private void judgeReopening(
      ToolCallStartEvent start, KnownCall call, @Nullable KnownMessage parent) {
    SubagentRunId tag = start.subagentRunId();
    String field;
    if (call.name() == null || reporter.isFaulted(CALL_ID) || uncertainty.lostToolEvent()) {
      return;
    } else if (!start.toolCallName().equals(call.name())) {
      field = "toolCallName";
    } else if (parent != null && !parent.equals(call.parent())) {
      field = "parentMessageId";
    } else if (tag != null && !tag.equals(call.tag()) && call.parent() == null) {
      field = "subagentRunId";
    } else {
      return;
    }
    String message = describe(start.toolCallId()) + " is started again with another " + field;
    reporter.report(Rule.TOOL_REOPEN_AGREES, "/" + field, message);
  }

  /** Judges an answer to a call, in the given message or else a new one. */
  void judgeResult(ToolCallId id, KnownCall call, @Nullable KnownMessage message) {
    if (call.name() == null) {
      unknownCall(Rule.TOOL_RESULT_HAS_CALL, CALL_ID, "the result answers ", id);
    } else if (isForFrontend(id, call)) {
      reporter.report(Rule.FRONTEND_CALL_NOT_ANSWERED, CALL_ID, answeredForFrontend(id, call));
    } else if (call.result() != null && !call.result().equals(message)) {
      String text = "under another messageId, " + describe(id) + " has a result already";
      reporter.report(
          Finding.of(Rule.TOOL_RESULT_ONCE, text).withPointer(CALL_ID).withItemId(id.value()));
    } else if (!ids.hasResultInRun(call)
        && !uncertainty.lostToolEvent()
        && account.items().unclosed(ItemKind.TOOL_CALL, id.value(), null) != null) {
      reporter.report(
          Rule.TOOL_RESULT_AFTER_END,
          CALL_ID,
          describe(id) + " is answered before its TOOL_CALL_END");
    }
  }

  private void judgeSnapshot(List<Message> messages) {
    // A result from an earlier turn does not answer a later call that uses its id again.
    Set<ToolCallId> waiting = UnansweredCall.waiting(messages).keySet();
    for (int i = 0; i < messages.size(); i++) {
      if (messages.get(i) instanceof ToolMessage tool
          && ids.callsWithoutResult().contains(tool.toolCallId())
          && !waiting.contains(tool.toolCallId())) {
        KnownCall call = ids.call(tool.toolCallId().value());
        if (account.isFrontendTool(call.name()) && call.result() == null) {
          reporter.report(
              Rule.FRONTEND_CALL_NOT_ANSWERED,
              "/messages/" + i,
              answeredForFrontend(tool.toolCallId(), call));
        }
      }
    }
  }

  private void judgePending(List<ToolCallId> listed) {
    if (reporter.isFaultedWithin("/outcome")) {
      return;
    }
    List<ToolCallId> pending = ids.pendingCalls();
    List<ToolCallId> exact = List.copyOf(ids.callsWithoutResult());
    if (listed.isEmpty() && !pending.isEmpty()) {
      String message = "the run leaves " + describe(pending) + " unanswered and does not say so";
      reporter.report(Rule.PENDING_IDS_SENT, PENDING, message);
    } else if (!listed.isEmpty() && !listed.equals(exact)) {
      String message = "the outcome lists " + describe(listed) + ", but the run leaves ";
      reporter.report(Rule.PENDING_IDS_EXACT, PENDING, message + describe(exact) + " unanswered");
    }
    for (ToolCallId id : pending) {
      String tool = requireNonNull(ids.call(id.value()).name());
      if (account.knowsTools() && !account.isFrontendTool(tool)) {
        String message = describe(id) + " is left for the front end, which did not offer the tool ";
        reporter.report(Finding.of(Rule.FRONTEND_TOOL_ADVERTISED, message + quote(tool)));
      }
    }
  }

  private void judgeInterrupts(List<Interrupt> interrupts) {
    boolean allFrontend = !interrupts.isEmpty();
    for (int i = 0; i < interrupts.size(); i++) {
      ToolCallId id = interrupts.get(i).toolCallId();
      String tool = id == null ? null : ids.call(id.value()).name();
      allFrontend &= id != null && account.isFrontendTool(tool) && ids.isPending(id);
      if (id != null && tool == null) {
        unknownCall(
            Rule.INTERRUPT_HAS_CALL,
            "/outcome/interrupts/" + i + CALL_ID,
            "the interrupt is about ",
            id);
      }
    }
    if (allFrontend) {
      reporter.report(
          Rule.FRONTEND_CALL_ENDS_IN_SUCCESS,
          "/outcome/type",
          "the run is interrupted only for calls that the front end answers");
    }
  }

  private void unknownCall(Rule rule, String pointer, String lead, ToolCallId id) {
    if (!uncertainty.lostToolEvent()) {
      boolean certain = uncertainty.historyKnown();
      String message =
          lead
              + "no tool call "
              + quote(id.value())
              + " of this stream"
              + (certain ? " or its request" : ", and so one that only a request could hold");
      Finding finding = Finding.of(rule, message).withPointer(pointer).withItemId(id.value());
      reporter.report(certain ? finding : finding.withSeverity(Severity.INFO));
    }
  }

  /** A call from the history is the front end's too, unless a resume entry may be its answer. */
  private boolean isForFrontend(ToolCallId id, KnownCall call) {
    return account.isFrontendTool(call.name())
        && (ids.callsWithoutResult().contains(id)
            || (!call.wasStreamed() && call.result() == null && !uncertainty.isResumed()));
  }

  private static String answeredForFrontend(ToolCallId id, KnownCall call) {
    return "the producer answers %s, but %s is a front-end tool, which the client answers"
        .formatted(describe(id), quote(requireNonNull(call.name())));
  }

  private static String describe(ToolCallId id) {
    return "call " + quote(id.value());
  }

  private static String describe(List<ToolCallId> ids) {
    if (ids.size() <= 1) {
      return ids.isEmpty() ? "no call" : describe(ids.get(0));
    }
    StringJoiner text = new StringJoiner(", ", "calls ", "");
    for (ToolCallId id : ids.subList(0, Math.min(IDS_QUOTED, ids.size()))) {
      text.add(quote(id.value()));
    }
    return text + (ids.size() > IDS_QUOTED ? " and " + (ids.size() - IDS_QUOTED) + " more" : "");
  }
}
