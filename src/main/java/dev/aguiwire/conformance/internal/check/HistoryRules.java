package dev.aguiwire.conformance.internal.check;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UnknownMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.Messages;
import dev.aguiwire.stream.internal.account.UnansweredCall;
import dev.aguiwire.stream.internal.reduce.MessageOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rules on a list of messages that model providers enforce, though the protocol does not: each
 * call is followed by its one result, its arguments are JSON, and no answer is empty.
 */
final class HistoryRules {
  /** The places at which a fault loses a message or call, or what pairs them. */
  private static final Pattern PAIRING =
      Pattern.compile("(?i)/messages(/\\d+(/(id|role|content|tool.*))?)?");

  /** How far the conversation has gone on past a call that has no result. */
  enum Since {
    /** Nothing but other results follows, so the call may be waiting. */
    NOTHING,
    /** Only the rest of its turn follows. */
    SAME_TURN,
    /** The assistant has answered a later user message. */
    LATER_TURN
  }

  /** A call with no result. Whether that is a fault depends on who is still to answer. */
  record Unanswered(Finding finding, ToolCall call, Since since) {}

  private static final class ListedCall {
    final ToolCall call;
    final Message message;
    final int index;
    final String pointer;

    /** An earlier call with this id, if that has no result. Some providers reuse ids. */
    @Nullable ListedCall earlier;

    boolean answered;
    boolean sentAgain;

    ListedCall(ToolCall call, Message message, int index, String pointer) {
      this.call = call;
      this.message = message;
      this.index = index;
      this.pointer = pointer;
    }
  }

  private final List<Message> messages;
  private final List<Finding> faults = new ArrayList<>();
  private final List<Unanswered> unanswered = new ArrayList<>();
  private final List<ListedCall> calls = new ArrayList<>();
  private final Map<ToolCallId, ListedCall> latestCall = new HashMap<>();
  private final Map<ToolCallId, Integer> resultsWithoutCall = new LinkedHashMap<>();

  /** For each agent, its latest message that a result cannot be moved across. */
  private final Map<@Nullable SubagentRunId, Integer> latestTurn = new HashMap<>();

  private int latestUser = -1;
  private int latestAnsweredUser = -1;

  HistoryRules(List<Message> messages) {
    this.messages = messages;
    for (int i = 0; i < messages.size(); i++) {
      Message message = messages.get(i);
      if (message instanceof ToolMessage result) {
        result(result.toolCallId(), i);
      } else if (!(message instanceof UnknownMessage) && MessageOrder.separates(message)) {
        turn(message, i);
      }
    }
    conclude();
  }

  /** Whether the messages of the current event or request were read whole enough to judge. */
  static boolean canJudge(Cursor cursor) {
    return !cursor.isFaultedAt(PAIRING);
  }

  List<Finding> faults() {
    return faults;
  }

  List<Unanswered> unanswered() {
    return unanswered;
  }

  private void turn(Message message, int index) {
    latestTurn.put(message.subagentRunId(), index);
    if (message instanceof UserMessage) {
      latestUser = index;
    } else if (message instanceof AssistantMessage assistant) {
      latestAnsweredUser = latestUser;
      List<ToolCall> held = assistant.toolCallsOrEmpty();
      for (int j = 0; j < held.size(); j++) {
        call(new ListedCall(held.get(j), message, index, at(index) + "/toolCalls/" + j));
      }
      if (held.isEmpty()
          && assistant.encryptedValue() == null
          && requireNonNullElse(assistant.content(), "").isBlank()) {
        String id = message.id().value();
        String text = "the assistant message " + quote(id) + " has neither text nor a call";
        faults.add(Finding.of(Rule.ANSWER_NOT_EMPTY, text).withPointer(at(index)).withItemId(id));
      }
    }
  }

  private void call(ListedCall held) {
    ToolCallId id = held.call.id();
    calls.add(held);
    ListedCall before = latestCall.put(id, held);
    if (before != null && !before.answered) {
      held.earlier = before;
      before.sentAgain = true;
    }
    Integer early = resultsWithoutCall.remove(id);
    if (early != null) {
      held.answered = true;
      faults.add(atResult(Rule.TOOL_RESULT_FOLLOWS_CALL, id, early, "comes before the call"));
    }
    String arguments = held.call.function().arguments();
    String fault = JoinedArguments.fault(arguments);
    if (fault != null) {
      faults.add(
          JoinedArguments.finding(id, fault, arguments)
              .withPointer(held.pointer + "/function/arguments"));
    }
  }

  private void result(ToolCallId id, int index) {
    ListedCall held = latestCall.get(id);
    if (held == null) {
      resultsWithoutCall.putIfAbsent(id, index);
      return;
    } else if (held.answered && held.earlier != null) {
      held = held.earlier;
      latestCall.put(id, held);
    }
    int turn = requireNonNull(latestTurn.get(held.message.subagentRunId()));
    if (held.answered) {
      faults.add(atResult(Rule.TOOL_RESULT_ONCE, id, index, "is the second that it gets"));
    } else if (turn != held.index) {
      Message between = messages.get(turn);
      String why =
          Messages.callsOf(between).isEmpty()
              ? "the %s message %s comes between"
                  .formatted(between.role().value(), quote(between.id().value()))
              : "parallel calls are split over %s and %s"
                  .formatted(quote(held.message.id().value()), quote(between.id().value()));
      faults.add(
          atResult(Rule.TOOL_RESULT_FOLLOWS_CALL, id, index, "does not follow the call: " + why));
    }
    held.answered = true;
  }

  private void conclude() {
    for (ListedCall held : calls) {
      if (held.sentAgain && !held.answered) {
        String id = held.call.id().value();
        String text = "call " + quote(id) + " is held twice, with no result between";
        faults.add(
            Finding.of(Rule.TOOL_CALL_SENT_ONCE, text)
                .withPointer(held.pointer + "/id")
                .withItemId(id));
      }
    }
    Map<ToolCallId, UnansweredCall> waiting = UnansweredCall.waiting(messages);
    // A call that lost its id, and the result that kept it, are one fault.
    Map<Integer, ToolCallId> renamed = new HashMap<>();
    waiting.forEach((id, call) -> renamed.putIfAbsent(call.message(), id));
    int turn = -1;
    int scanned = 0;
    for (Map.Entry<ToolCallId, Integer> orphan : resultsWithoutCall.entrySet()) {
      for (; scanned < orphan.getValue(); scanned++) {
        turn = MessageOrder.separates(messages.get(scanned)) ? scanned : turn;
      }
      String id = orphan.getKey().value();
      String text = "no message holds the call " + quote(id);
      ToolCallId other = renamed.remove(turn);
      if (other != null) {
        waiting.remove(other);
        text += ", and call " + quote(other.value()) + " just before has no result";
      }
      faults.add(
          Finding.of(Rule.TOOL_RESULT_HAS_CALL, text)
              .withPointer(at(orphan.getValue()) + "/toolCallId")
              .withItemId(id));
    }
    waiting.values().forEach(this::lacksResult);
  }

  private void lacksResult(UnansweredCall waiting) {
    String id = waiting.call().id().value();
    int index = waiting.message();
    Finding finding =
        Finding.of(Rule.TOOL_CALL_HAS_RESULT, "no tool message answers the call " + quote(id))
            .withPointer(at(index) + "/toolCalls/" + waiting.index() + "/id")
            .withItemId(id);
    Since since = Since.LATER_TURN;
    if (latestAnsweredUser < index) {
      boolean isLast = Objects.equals(latestTurn.get(messages.get(index).subagentRunId()), index);
      since = isLast ? Since.NOTHING : Since.SAME_TURN;
    }
    unanswered.add(new Unanswered(finding, waiting.call(), since));
  }

  private static Finding atResult(Rule rule, ToolCallId id, int index, String what) {
    return Finding.of(rule, "this result of call " + quote(id.value()) + " " + what)
        .withPointer(at(index) + "/toolCallId")
        .withItemId(id.value());
  }

  private static String at(int index) {
    return "/messages/" + index;
  }
}
