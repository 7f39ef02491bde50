package dev.aguiwire.conformance.internal.check;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.ReasoningMessageContentEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.message.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules that bind a producer but give a consumer nothing to do, and our own advisories. */
final class ProducerRules {
  private final FieldRules fields;
  private final SubagentRules subagents;
  private final RunIdRules runIds;
  private final MessageIdRules messageIds;
  private final ToolCallRules toolCalls;
  private final StreamedTextRules streamedText;
  private final NextTurnRules nextTurn;

  ProducerRules(Cursor cursor, Aftermath aftermath, @Nullable RunAgentInput request) {
    fields = new FieldRules(cursor);
    subagents = new SubagentRules(cursor, aftermath);
    runIds = new RunIdRules(cursor, request);
    messageIds = new MessageIdRules(cursor);
    toolCalls = new ToolCallRules(cursor, aftermath, request);
    streamedText = new StreamedTextRules(cursor, aftermath);
    nextTurn = new NextTurnRules(cursor);
    if (request != null) {
      learn(request.messages());
    }
  }

  /** Takes an event as it was recorded, less its unknown material. */
  void recorded(Event event) {
    fields.check(event);
    subagents.recorded(event);
  }

  /** Takes an event that a consumer would hand to the application. */
  void delivered(Event event) {
    if (event.subagentRunId() != null) {
      subagents.tagged(event, event.subagentRunId());
    }
    // Nearly every event is a delta, and only one group of rules has a use for those.
    if (event instanceof TextMessageContentEvent e) {
      streamedText.text(e.messageId(), e.delta());
    } else if (event instanceof ToolCallArgsEvent e) {
      streamedText.arguments(e.toolCallId(), e.delta());
    } else if (event instanceof ReasoningMessageContentEvent e) {
      streamedText.text(e.messageId(), e.delta());
    } else {
      if (event instanceof RunStartedEvent start && start.input() != null) {
        learn(start.input().messages());
      }
      runIds.check(event);
      subagents.check(event);
      messageIds.check(event);
      streamedText.check(event, toolCalls);
      toolCalls.check(event);
      nextTurn.check(event);
    }
  }

  void end() {
    runIds.end();
  }

  private void learn(List<Message> history) {
    messageIds.learn(history);
    toolCalls.learn(history);
    streamedText.learn(history);
  }
}
