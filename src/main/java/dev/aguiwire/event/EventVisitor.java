package dev.aguiwire.event;

import org.jspecify.annotations.Nullable;

/**
 * An operation that depends on the kind of an event. Override the methods for the kinds that
 * matter; the others, and those of later releases, go to {@link #otherwise}.
 *
 * @param <R> the result
 */
public interface EventVisitor<R extends @Nullable Object> {

  /** Handles every event whose own method is not overridden. */
  R otherwise(Event event);

  /** Handles {@code TEXT_MESSAGE_START}. */
  default R visitTextMessageStart(TextMessageStartEvent event) {
    return otherwise(event);
  }

  /** Handles {@code TEXT_MESSAGE_CONTENT}. */
  default R visitTextMessageContent(TextMessageContentEvent event) {
    return otherwise(event);
  }

  /** Handles {@code TEXT_MESSAGE_END}. */
  default R visitTextMessageEnd(TextMessageEndEvent event) {
    return otherwise(event);
  }

  /** Handles {@code TEXT_MESSAGE_CHUNK}. */
  default R visitTextMessageChunk(TextMessageChunkEvent event) {
    return otherwise(event);
  }

  /** Handles {@code TOOL_CALL_START}. */
  default R visitToolCallStart(ToolCallStartEvent event) {
    return otherwise(event);
  }

  /** Handles {@code TOOL_CALL_ARGS}. */
  default R visitToolCallArgs(ToolCallArgsEvent event) {
    return otherwise(event);
  }

  /** Handles {@code TOOL_CALL_END}. */
  default R visitToolCallEnd(ToolCallEndEvent event) {
    return otherwise(event);
  }

  /** Handles {@code TOOL_CALL_CHUNK}. */
  default R visitToolCallChunk(ToolCallChunkEvent event) {
    return otherwise(event);
  }

  /** Handles {@code TOOL_CALL_RESULT}. */
  default R visitToolCallResult(ToolCallResultEvent event) {
    return otherwise(event);
  }

  /** Handles {@code STATE_SNAPSHOT}. */
  default R visitStateSnapshot(StateSnapshotEvent event) {
    return otherwise(event);
  }

  /** Handles {@code STATE_DELTA}. */
  default R visitStateDelta(StateDeltaEvent event) {
    return otherwise(event);
  }

  /** Handles {@code MESSAGES_SNAPSHOT}. */
  default R visitMessagesSnapshot(MessagesSnapshotEvent event) {
    return otherwise(event);
  }

  /** Handles {@code ACTIVITY_SNAPSHOT}. */
  default R visitActivitySnapshot(ActivitySnapshotEvent event) {
    return otherwise(event);
  }

  /** Handles {@code ACTIVITY_DELTA}. */
  default R visitActivityDelta(ActivityDeltaEvent event) {
    return otherwise(event);
  }

  /** Handles {@code RAW}. */
  default R visitRaw(RawEvent event) {
    return otherwise(event);
  }

  /** Handles {@code CUSTOM}. */
  default R visitCustom(CustomEvent event) {
    return otherwise(event);
  }

  /** Handles {@code RUN_STARTED}. */
  default R visitRunStarted(RunStartedEvent event) {
    return otherwise(event);
  }

  /** Handles {@code RUN_FINISHED}. */
  default R visitRunFinished(RunFinishedEvent event) {
    return otherwise(event);
  }

  /** Handles {@code RUN_ERROR}. */
  default R visitRunError(RunErrorEvent event) {
    return otherwise(event);
  }

  /** Handles {@code STEP_STARTED}. */
  default R visitStepStarted(StepStartedEvent event) {
    return otherwise(event);
  }

  /** Handles {@code STEP_FINISHED}. */
  default R visitStepFinished(StepFinishedEvent event) {
    return otherwise(event);
  }

  /** Handles {@code REASONING_START}. */
  default R visitReasoningStart(ReasoningStartEvent event) {
    return otherwise(event);
  }

  /** Handles {@code REASONING_MESSAGE_START}. */
  default R visitReasoningMessageStart(ReasoningMessageStartEvent event) {
    return otherwise(event);
  }

  /** Handles {@code REASONING_MESSAGE_CONTENT}. */
  default R visitReasoningMessageContent(ReasoningMessageContentEvent event) {
    return otherwise(event);
  }

  /** Handles {@code REASONING_MESSAGE_END}. */
  default R visitReasoningMessageEnd(ReasoningMessageEndEvent event) {
    return otherwise(event);
  }

  /** Handles {@code REASONING_MESSAGE_CHUNK}. */
  default R visitReasoningMessageChunk(ReasoningMessageChunkEvent event) {
    return otherwise(event);
  }

  /** Handles {@code REASONING_END}. */
  default R visitReasoningEnd(ReasoningEndEvent event) {
    return otherwise(event);
  }

  /** Handles {@code REASONING_ENCRYPTED_VALUE}. */
  default R visitReasoningEncryptedValue(ReasoningEncryptedValueEvent event) {
    return otherwise(event);
  }

  /** Handles {@code SUBAGENT_STARTED}. */
  default R visitSubagentStarted(SubagentStartedEvent event) {
    return otherwise(event);
  }

  /** Handles {@code SUBAGENT_FINISHED}. */
  default R visitSubagentFinished(SubagentFinishedEvent event) {
    return otherwise(event);
  }

  /** Handles {@code SUBAGENT_ERROR}. */
  default R visitSubagentError(SubagentErrorEvent event) {
    return otherwise(event);
  }

  /** Handles an event of a type that this release does not know. */
  default R visitUnknown(UnknownEvent event) {
    return otherwise(event);
  }
}
