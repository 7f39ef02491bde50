package dev.aguiwire.event;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a tool call, in the short form that needs no start or end event.
 *
 * @param toolCallId the call, which its first chunk has to name; null if absent
 * @param toolCallName the tool, which the first chunk has to name; null if absent
 * @param parentMessageId the assistant message that holds the call; null if absent
 * @param delta the next piece of the arguments, which may be empty; null if absent
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "TOOL_CALL_CHUNK")
@Schema(description = "A piece of a tool call, in the short form that needs no start or end event.")
public record ToolCallChunkEvent(
    @Protobuf(2) @Schema(description = "The call, which its first chunk has to name.")
        @Nullable ToolCallId toolCallId,
    @Protobuf(3) @Schema(description = "The tool, which the first chunk has to name.")
        @Nullable String toolCallName,
    @Protobuf(4) @Schema(description = "The assistant message that holds the call.")
        @Nullable MessageId parentMessageId,
    @Protobuf(5) @Schema(description = "The next piece of the arguments, which may be empty.")
        @Nullable String delta,
    @Protobuf(6) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<ToolCallChunkEvent> {

  /** Refuses what the schema forbids. */
  public ToolCallChunkEvent {
    EventBase.requireFits(base, ToolCallChunkEvent.class);
  }

  /** Returns an event with every field absent. */
  public static ToolCallChunkEvent of() {
    return new ToolCallChunkEvent(null, null, null, null, null, EventBase.EMPTY);
  }

  /** Returns a copy with the given {@code toolCallId}, or without one if null. */
  public ToolCallChunkEvent withToolCallId(@Nullable ToolCallId toolCallId) {
    return new ToolCallChunkEvent(
        toolCallId, toolCallName, parentMessageId, delta, subagentRunId, base);
  }

  /** Returns a copy with the given {@code toolCallId}. */
  public ToolCallChunkEvent withToolCallId(String toolCallId) {
    return withToolCallId(ToolCallId.of(toolCallId));
  }

  /** Returns a copy with the given {@code toolCallName}, or without one if null. */
  public ToolCallChunkEvent withToolCallName(@Nullable String toolCallName) {
    return new ToolCallChunkEvent(
        toolCallId, toolCallName, parentMessageId, delta, subagentRunId, base);
  }

  /** Returns a copy with the given {@code parentMessageId}, or without one if null. */
  public ToolCallChunkEvent withParentMessageId(@Nullable MessageId parentMessageId) {
    return new ToolCallChunkEvent(
        toolCallId, toolCallName, parentMessageId, delta, subagentRunId, base);
  }

  /** Returns a copy with the given {@code parentMessageId}. */
  public ToolCallChunkEvent withParentMessageId(String parentMessageId) {
    return withParentMessageId(MessageId.of(parentMessageId));
  }

  /** Returns a copy with the given {@code delta}, or without one if null. */
  public ToolCallChunkEvent withDelta(@Nullable String delta) {
    return new ToolCallChunkEvent(
        toolCallId, toolCallName, parentMessageId, delta, subagentRunId, base);
  }

  @Override
  public ToolCallChunkEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new ToolCallChunkEvent(
        toolCallId, toolCallName, parentMessageId, delta, subagentRunId, base);
  }

  @Override
  public ToolCallChunkEvent withBase(EventBase base) {
    return new ToolCallChunkEvent(
        toolCallId, toolCallName, parentMessageId, delta, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.TOOL_CALL_CHUNK;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitToolCallChunk(this);
  }
}
