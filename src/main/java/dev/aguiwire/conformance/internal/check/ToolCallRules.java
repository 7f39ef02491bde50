package dev.aguiwire.conformance.internal.check;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.RunFinishedSuccessOutcome;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.ToolCallEndEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.input.Tool;
import dev.aguiwire.internal.IdTable;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The rules on who answers a tool call, and on what a run says about the calls it leaves. */
final class ToolCallRules {
  private static final String CALL_ID = "/toolCallId";
  private static final String PENDING = "/outcome/pendingToolCallIds";
  private static final int IDS_QUOTED = 4;

  private final Cursor cursor;
  private final Aftermath aftermath;
  private final @Nullable RunAgentInput request;
  private final IdTable<Call> calls = new IdTable<>();

  /** The calls that this run started and has not answered, in the order they started. */
  private final Set<ToolCallId> unanswered = new LinkedHashSet<>();

  private @Nullable Set<String> frontendTools;
  private String latestName = "";
  private int run = 1;

  /** Message ids are held as fingerprints, or 0 for none: a stream may have a million calls. */
  private static final class Call {
    final String name;
    final long parent;
    final @Nullable SubagentRunId owner;
    long result;
    boolean open;

    /** The number of the run that gave it a TOOL_CALL_RESULT, or 0. */
    int answeredInRun;

    Call(String name, @Nullable MessageId parent, @Nullable SubagentRunId owner) {
      this.name = name;
      this.parent = parent == null ? 0 : fingerprint(parent);
      this.owner = owner;
    }
  }

  ToolCallRules(Cursor cursor, Aftermath aftermath, @Nullable RunAgentInput request) {
    this.cursor = cursor;
    this.aftermath = aftermath;
    this.request = request;
  }

  static Set<String> toolNames(RunAgentInput input) {
    Set<String> names = new HashSet<>();
    for (Tool tool : requireNonNullElse(input.tools(), List.<Tool>of())) {
      names.add(tool.name());
    }
    return names;
  }

  static List<ToolCall> callsOf(Message message) {
    return message instanceof AssistantMessage assistant && assistant.toolCalls() != null
        ? assistant.toolCalls()
        : List.of();
  }

  boolean knows(ToolCallId id) {
    return calls.get(id.value()) != null;
  }

  void learn(List<Message> messages) {
    for (Message message : messages) {
      for (ToolCall held : callsOf(message)) {
        Call call = new Call(held.function().name(), message.id(), message.subagentRunId());
        Call before = calls.put(held.id().value(), call);
        call.open = before != null && before.open;
        call.answeredInRun = before == null ? 0 : before.answeredInRun;
      }
    }
    for (Message message : messages) {
      Call call = message instanceof ToolMessage tool ? calls.get(tool.toolCallId().value()) : null;
      if (call != null) {
        call.result = fingerprint(message.id());
      }
    }
  }

  void check(Event event) {
    if (event instanceof ToolCallStartEvent start) {
      start(start);
    } else if (event instanceof ToolCallEndEvent end) {
      Call call = calls.get(end.toolCallId().value());
      if (call != null) {
        call.open = false;
      }
    } else if (event instanceof ToolCallResultEvent result) {
      answer(result);
    } else if (event instanceof MessagesSnapshotEvent snapshot) {
      snapshot(snapshot.messages());
    } else if (event instanceof RunStartedEvent start) {
      closeRun();
      RunAgentInput input = start.input() != null ? start.input() : request;
      frontendTools = input == null ? null : toolNames(input);
    } else if (event instanceof RunFinishedEvent finish && !aftermath.lostToolEvent()) {
      if (finish.outcome() instanceof RunFinishedInterruptOutcome outcome) {
        interrupted(outcome.interrupts());
      } else if (finish.outcome() instanceof RunFinishedSuccessOutcome outcome) {
        succeeded(requireNonNullElse(outcome.pendingToolCallIds(), List.of()));
      } else if (finish.outcome() == null) {
        succeeded(List.of());
      }
    }
  }

  private void closeRun() {
    for (ToolCallId id : unanswered) {
      requireNonNull(calls.get(id.value())).open = false;
    }
    unanswered.clear();
    run++;
  }

  private void start(ToolCallStartEvent start) {
    ToolCallId id = start.toolCallId();
    Call call = calls.get(id.value());
    if (call == null) {
      // Calls to one tool share its name, which matters in a stream with a million of them.
      latestName = latestName.equals(start.toolCallName()) ? latestName : start.toolCallName();
      call = new Call(latestName, start.parentMessageId(), start.subagentRunId());
      calls.put(id.value(), call);
    } else if (!cursor.isFaulted(CALL_ID) && !aftermath.lostToolEvent()) {
      reopen(start, call);
    }
    call.open = true;
    if (call.answeredInRun != run) {
      unanswered.add(id);
    }
  }

  /** A field that the second start leaves out contradicts nothing. */
  private void reopen(ToolCallStartEvent start, Call call) {
    MessageId parent = start.parentMessageId();
    SubagentRunId tag = start.subagentRunId();
    String field;
    if (!call.name.equals(start.toolCallName())) {
      field = "toolCallName";
    } else if (parent != null && fingerprint(parent) != call.parent) {
      field = "parentMessageId";
    } else if (tag != null && !tag.equals(call.owner) && call.parent == 0) {
      field = "subagentRunId";
    } else {
      return;
    }
    String message = describe(start.toolCallId()) + " is started again with another " + field;
    cursor.report(Rule.TOOL_REOPEN_AGREES, "/" + field, message);
  }

  private void answer(ToolCallResultEvent result) {
    ToolCallId id = result.toolCallId();
    Call call = calls.get(id.value());
    boolean ofThisRun = unanswered.remove(id);
    if (call == null) {
      unknownCall(Rule.TOOL_RESULT_HAS_CALL, CALL_ID, "the result answers ", id);
      return;
    }
    if (ofThisRun && isFrontend(call)) {
      cursor.report(Rule.FRONTEND_CALL_NOT_ANSWERED, CALL_ID, answeredForFrontend(id));
    } else if (call.open && !aftermath.lostToolEvent()) {
      String message = describe(id) + " is answered before its TOOL_CALL_END";
      cursor.report(Rule.TOOL_RESULT_AFTER_END, CALL_ID, message);
    } else if (call.result != 0 && call.result != fingerprint(result.messageId())) {
      String message = describe(id) + " already has a result, under another messageId";
      cursor.report(Rule.TOOL_RESULT_ONCE, CALL_ID, message);
    }
    call.open = false;
    call.result = fingerprint(result.messageId());
    call.answeredInRun = run;
  }

  private void snapshot(List<Message> messages) {
    for (int i = 0; i < messages.size(); i++) {
      if (messages.get(i) instanceof ToolMessage tool && unanswered.contains(tool.toolCallId())) {
        Call call = requireNonNull(calls.get(tool.toolCallId().value()));
        if (isFrontend(call) && call.result == 0) {
          String message = answeredForFrontend(tool.toolCallId());
          cursor.report(Rule.FRONTEND_CALL_NOT_ANSWERED, "/messages/" + i, message);
        }
      }
    }
    learn(messages);
  }

  private void succeeded(List<ToolCallId> listed) {
    if (cursor.isFaultedWithin("/outcome")) {
      return;
    }
    List<ToolCallId> pending = List.copyOf(unanswered);
    // A call that a snapshot answers has had no TOOL_CALL_RESULT, yet nobody waits for it.
    List<ToolCallId> waiting =
        pending.stream().filter(id -> requireNonNull(calls.get(id.value())).result == 0).toList();
    if (listed.isEmpty() && !waiting.isEmpty()) {
      String message = "the run leaves " + describe(waiting) + " unanswered and does not say so";
      cursor.report(Rule.PENDING_IDS_SENT, PENDING, message);
    } else if (!listed.isEmpty() && !listed.equals(pending)) {
      String message = "the outcome lists " + describe(listed) + ", but the run leaves ";
      cursor.report(Rule.PENDING_IDS_EXACT, PENDING, message + describe(pending) + " unanswered");
    }
    for (ToolCallId id : pending) {
      Call call = requireNonNull(calls.get(id.value()));
      if (frontendTools != null && !isFrontend(call) && call.result == 0) {
        String message = describe(id) + " is left for the front end, which did not offer the tool ";
        cursor.report(Finding.of(Rule.FRONTEND_TOOL_ADVERTISED, message + quote(call.name)));
      }
    }
  }

  private void interrupted(List<Interrupt> interrupts) {
    boolean allFrontend = !interrupts.isEmpty();
    for (int i = 0; i < interrupts.size(); i++) {
      ToolCallId id = interrupts.get(i).toolCallId();
      Call call = id == null ? null : calls.get(id.value());
      allFrontend &= call != null && isFrontend(call) && unanswered.contains(id);
      if (id != null && call == null) {
        String pointer = "/outcome/interrupts/" + i + CALL_ID;
        unknownCall(Rule.INTERRUPT_HAS_CALL, pointer, "the interrupt is about ", id);
      }
    }
    if (allFrontend) {
      cursor.report(
          Rule.FRONTEND_CALL_ENDS_IN_SUCCESS,
          "/outcome/type",
          "the run is interrupted only for calls that the front end answers");
    }
  }

  private void unknownCall(Rule rule, String pointer, String lead, ToolCallId id) {
    if (aftermath.lostToolEvent()) {
      return;
    }
    String where =
        aftermath.historyKnown() ? "neither this stream nor its request" : "only a request could";
    String verb = aftermath.historyKnown() ? " holds" : " hold";
    Finding finding =
        Finding.of(rule, lead + describe(id) + ", which " + where + verb).withPointer(pointer);
    cursor.report(aftermath.historyKnown() ? finding : finding.withSeverity(Severity.INFO));
  }

  private static long fingerprint(MessageId id) {
    return IdTable.fingerprint(id.value());
  }

  private boolean isFrontend(Call call) {
    return frontendTools != null && frontendTools.contains(call.name);
  }

  private String answeredForFrontend(ToolCallId id) {
    String tool = quote(requireNonNull(calls.get(id.value())).name);
    return "the producer answers " + describe(id) + ", but " + tool + " is the front end's tool";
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
