package dev.aguiwire.stream.internal.account;

import static dev.aguiwire.internal.Text.quote;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventType;
import dev.aguiwire.event.ReasoningEndEvent;
import dev.aguiwire.event.ReasoningMessageEndEvent;
import dev.aguiwire.event.StepFinishedEvent;
import dev.aguiwire.event.SubagentErrorEvent;
import dev.aguiwire.event.TextMessageEndEvent;
import dev.aguiwire.event.ToolCallEndEvent;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.stream.Rule;
import org.jspecify.annotations.Nullable;

/** The things that a run opens and has to close, with the events and rules of each. */
public enum ItemKind {
  TEXT(
      "text message",
      "/messageId",
      EventType.TEXT_MESSAGE_START,
      EventType.TEXT_MESSAGE_END,
      Rule.TEXT_START_NEEDS_CLOSED_ID,
      Rule.TEXT_CONTENT_NEEDS_OPEN_MESSAGE,
      Rule.TEXT_END_NEEDS_OPEN_MESSAGE,
      Rule.TEXT_CLOSED_BEFORE_FINISH),
  TOOL_CALL(
      "tool call",
      "/toolCallId",
      EventType.TOOL_CALL_START,
      EventType.TOOL_CALL_END,
      Rule.TOOL_START_NEEDS_CLOSED_ID,
      Rule.TOOL_ARGS_NEED_OPEN_CALL,
      Rule.TOOL_END_NEEDS_OPEN_CALL,
      Rule.TOOL_CLOSED_BEFORE_FINISH),
  REASONING(
      "reasoning message",
      "/messageId",
      EventType.REASONING_MESSAGE_START,
      EventType.REASONING_MESSAGE_END,
      Rule.REASONING_START_NEEDS_CLOSED_ID,
      Rule.REASONING_CONTENT_NEEDS_OPEN_MESSAGE,
      Rule.REASONING_END_NEEDS_OPEN_MESSAGE,
      Rule.REASONING_CLOSED_BEFORE_FINISH),
  SPAN(
      "reasoning span",
      "/messageId",
      EventType.REASONING_START,
      EventType.REASONING_END,
      Rule.SPAN_START_NEEDS_CLOSED_ID,
      Rule.SPAN_END_NEEDS_OPEN_SPAN,
      Rule.SPAN_END_NEEDS_OPEN_SPAN,
      Rule.SPAN_CLOSED_BEFORE_FINISH),
  STEP(
      "step",
      "/stepName",
      EventType.STEP_STARTED,
      EventType.STEP_FINISHED,
      Rule.STEP_START_NEEDS_CLOSED_STEP,
      Rule.STEP_FINISH_NEEDS_OPEN_STEP,
      Rule.STEP_FINISH_NEEDS_OPEN_STEP,
      Rule.STEP_CLOSED_BEFORE_FINISH),
  SUBAGENT(
      "subagent",
      "/subagentRunId",
      EventType.SUBAGENT_STARTED,
      EventType.SUBAGENT_FINISHED,
      Rule.SUBAGENT_START_NEEDS_INACTIVE_ID,
      Rule.SUBAGENT_CLOSE_NEEDS_ACTIVE,
      Rule.SUBAGENT_CLOSE_NEEDS_ACTIVE,
      Rule.SUBAGENT_CLOSED_BEFORE_FINISH);

  public final String noun;
  public final String idPointer;

  @SuppressWarnings("ImmutableEnumChecker") // EventType is immutable.
  public final EventType opener, closer;
  @SuppressWarnings("ImmutableEnumChecker") // Rule is immutable.
  public final Rule openedTwice, continuedUnopened, closedUnopened, leftOpen;

  ItemKind(
      String noun,
      String idPointer,
      EventType opener,
      EventType closer,
      Rule openedTwice,
      Rule continuedUnopened,
      Rule closedUnopened,
      Rule leftOpen) {
    this.noun = noun;
    this.idPointer = idPointer;
    this.opener = opener;
    this.closer = closer;
    this.openedTwice = openedTwice;
    this.continuedUnopened = continuedUnopened;
    this.closedUnopened = closedUnopened;
    this.leftOpen = leftOpen;
  }

  /** The member that holds an item's id. */
  public String idMember() {
    return idPointer.substring(1);
  }

  /** Names an item in a message. */
  public String describe(String id) {
    return noun + " " + quote(id);
  }

  /** The event that closes an item on the producer's behalf. */
  public Event closing(String id, @Nullable SubagentRunId owner) {
    return switch (this) {
      case TEXT -> TextMessageEndEvent.of(id).withSubagentRunId(owner);
      case TOOL_CALL -> ToolCallEndEvent.of(id).withSubagentRunId(owner);
      case REASONING -> ReasoningMessageEndEvent.of(id).withSubagentRunId(owner);
      case SPAN -> ReasoningEndEvent.of(id).withSubagentRunId(owner);
      case STEP -> StepFinishedEvent.of(id).withSubagentRunId(owner);
      case SUBAGENT -> SubagentErrorEvent.of(id, "The run ended before the subagent did.");
    };
  }
}
