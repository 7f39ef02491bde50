package dev.aguiwire.bench;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import org.jspecify.annotations.NullUnmarked;

/** The events as an application would declare them for Jackson: annotated records, no checks. */
@NullUnmarked
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
public sealed interface PlainEvent {
  @JsonTypeName("RUN_STARTED")
  record RunStarted(
      String threadId,
      String runId,
      String parentRunId,
      String protocolVersion,
      Object input,
      Long timestamp,
      Object rawEvent,
      Object metadata)
      implements PlainEvent {}

  @JsonTypeName("RUN_FINISHED")
  record RunFinished(
      String threadId,
      String runId,
      Object result,
      Object outcome,
      Object usage,
      Long timestamp,
      Object rawEvent,
      Object metadata)
      implements PlainEvent {}

  @JsonTypeName("RUN_ERROR")
  record RunError(
      String message, String code, Object usage, Long timestamp, Object rawEvent, Object metadata)
      implements PlainEvent {}

  @JsonTypeName("STEP_STARTED")
  record StepStarted(
      String stepName, String subagentRunId, Long timestamp, Object rawEvent, Object metadata)
      implements PlainEvent {}

  @JsonTypeName("STEP_FINISHED")
  record StepFinished(
      String stepName, String subagentRunId, Long timestamp, Object rawEvent, Object metadata)
      implements PlainEvent {}

  @JsonTypeName("TEXT_MESSAGE_START")
  record TextMessageStart(
      String messageId,
      String role,
      String name,
      String subagentRunId,
      Long timestamp,
      Object rawEvent,
      Object metadata)
      implements PlainEvent {}

  @JsonTypeName("TEXT_MESSAGE_CONTENT")
  record TextMessageContent(
      String messageId,
      String delta,
      String subagentRunId,
      Long timestamp,
      Object rawEvent,
      Object metadata)
      implements PlainEvent {}

  @JsonTypeName("TEXT_MESSAGE_END")
  record TextMessageEnd(
      String messageId, String subagentRunId, Long timestamp, Object rawEvent, Object metadata)
      implements PlainEvent {}

  @JsonTypeName("TEXT_MESSAGE_CHUNK")
  record TextMessageChunk(
      String messageId,
      String role,
      String delta,
      String subagentRunId,
      Long timestamp,
      Object rawEvent,
      Object metadata)
      implements PlainEvent {}

  @JsonTypeName("TOOL_CALL_START")
  record ToolCallStart(
      String toolCallId,
      String toolCallName,
      String parentMessageId,
      String subagentRunId,
      Long timestamp,
      Object rawEvent,
      Object metadata)
      implements PlainEvent {}

  @JsonTypeName("TOOL_CALL_ARGS")
  record ToolCallArgs(
      String toolCallId,
      String delta,
      String subagentRunId,
      Long timestamp,
      Object rawEvent,
      Object metadata)
      implements PlainEvent {}

  @JsonTypeName("TOOL_CALL_END")
  record ToolCallEnd(
      String toolCallId, String subagentRunId, Long timestamp, Object rawEvent, Object metadata)
      implements PlainEvent {}

  @JsonTypeName("TOOL_CALL_CHUNK")
  record ToolCallChunk(
      String toolCallId,
      String toolCallName,
      String parentMessageId,
      String delta,
      String subagentRunId,
      Long timestamp,
      Object rawEvent,
      Object metadata)
      implements PlainEvent {}

  @JsonTypeName("TOOL_CALL_RESULT")
  record ToolCallResult(
      String messageId,
      String toolCallId,
      String content,
      String role,
      String subagentRunId,
      Long timestamp,
      Object rawEvent,
      Object metadata)
      implements PlainEvent {}

  @JsonTypeName("STATE_SNAPSHOT")
  record StateSnapshot(
      Object snapshot, String subagentRunId, Long timestamp, Object rawEvent, Object metadata)
      implements PlainEvent {}

  @JsonTypeName("STATE_DELTA")
  record StateDelta(
      List<Operation> delta, String subagentRunId, Long timestamp, Object rawEvent, Object metadata)
      implements PlainEvent {}

  @JsonTypeName("MESSAGES_SNAPSHOT")
  record MessagesSnapshot(List<Message> messages, Long timestamp, Object rawEvent, Object metadata)
      implements PlainEvent {}

  @JsonTypeName("ACTIVITY_SNAPSHOT")
  record ActivitySnapshot(
      String messageId,
      String activityType,
      Object content,
      Boolean replace,
      String subagentRunId,
      Long timestamp,
      Object rawEvent,
      Object metadata)
      implements PlainEvent {}

  @JsonTypeName("ACTIVITY_DELTA")
  record ActivityDelta(
      String messageId,
      String activityType,
      List<Operation> patch,
      String subagentRunId,
      Long timestamp,
      Object rawEvent,
      Object metadata)
      implements PlainEvent {}

  @JsonTypeName("RAW")
  record Raw(
      Object event,
      String source,
      String subagentRunId,
      Long timestamp,
      Object rawEvent,
      Object metadata)
      implements PlainEvent {}

  @JsonTypeName("CUSTOM")
  record Custom(
      String name,
      Object value,
      String subagentRunId,
      Long timestamp,
      Object rawEvent,
      Object metadata)
      implements PlainEvent {}

  @JsonTypeName("REASONING_START")
  record ReasoningStart(
      String messageId, String subagentRunId, Long timestamp, Object rawEvent, Object metadata)
      implements PlainEvent {}

  @JsonTypeName("REASONING_END")
  record ReasoningEnd(
      String messageId, String subagentRunId, Long timestamp, Object rawEvent, Object metadata)
      implements PlainEvent {}

  @JsonTypeName("REASONING_MESSAGE_START")
  record ReasoningMessageStart(
      String messageId,
      String role,
      String subagentRunId,
      Long timestamp,
      Object rawEvent,
      Object metadata)
      implements PlainEvent {}

  @JsonTypeName("REASONING_MESSAGE_CONTENT")
  record ReasoningMessageContent(
      String messageId,
      String delta,
      String subagentRunId,
      Long timestamp,
      Object rawEvent,
      Object metadata)
      implements PlainEvent {}

  @JsonTypeName("REASONING_MESSAGE_END")
  record ReasoningMessageEnd(
      String messageId, String subagentRunId, Long timestamp, Object rawEvent, Object metadata)
      implements PlainEvent {}

  @JsonTypeName("REASONING_MESSAGE_CHUNK")
  record ReasoningMessageChunk(
      String messageId,
      String delta,
      String subagentRunId,
      Long timestamp,
      Object rawEvent,
      Object metadata)
      implements PlainEvent {}

  @JsonTypeName("REASONING_ENCRYPTED_VALUE")
  record ReasoningEncryptedValue(
      String subtype,
      String entityId,
      String encryptedValue,
      String subagentRunId,
      Long timestamp,
      Object rawEvent,
      Object metadata)
      implements PlainEvent {}

  @JsonTypeName("SUBAGENT_STARTED")
  record SubagentStarted(
      String name,
      String description,
      String parentSubagentRunId,
      String parentToolCallId,
      String parentMessageId,
      String subagentRunId,
      Long timestamp,
      Object rawEvent,
      Object metadata)
      implements PlainEvent {}

  @JsonTypeName("SUBAGENT_FINISHED")
  record SubagentFinished(
      Object result,
      Object outcome,
      String subagentRunId,
      Long timestamp,
      Object rawEvent,
      Object metadata)
      implements PlainEvent {}

  @JsonTypeName("SUBAGENT_ERROR")
  record SubagentError(
      String message,
      String code,
      String subagentRunId,
      Long timestamp,
      Object rawEvent,
      Object metadata)
      implements PlainEvent {}

  /** Unknown to our codec. Databind is told of it, which spares it a fallback. */
  @JsonTypeName(Workload.UNKNOWN_TYPE)
  record Progress(String node, Long done) implements PlainEvent {}

  record Operation(String op, String path, String from, Object value) {}

  record Message(
      String id,
      String role,
      Object content,
      String name,
      Object toolCalls,
      String toolCallId,
      String error,
      String activityType,
      String encryptedValue,
      Object metadata) {}
}
