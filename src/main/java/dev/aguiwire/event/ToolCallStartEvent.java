package dev.aguiwire.event;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Opens a tool call.
 *
 * @param toolCallId the call to open
 * @param toolCallName the name of the tool
 * @param parentMessageId the assistant message that holds the call; null if absent
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "TOOL_CALL_START")
@Schema(description = "Opens a tool call.")
public record ToolCallStartEvent(
    @Protobuf(2) @Schema(description = "The call to open.") ToolCallId toolCallId,
    @Protobuf(3) @Schema(description = "The name of the tool.") String toolCallName,
    @Protobuf(4) @Schema(description = "The assistant message that holds the call.")
        @Nullable MessageId parentMessageId,
    @Protobuf(5) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<ToolCallStartEvent> {

  /** Refuses what the schema forbids. */
  public ToolCallStartEvent {
    Require.present(toolCallId, "toolCallId");
    Require.present(toolCallName, "toolCallName");
    EventBase.requireFits(base, ToolCallStartEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static ToolCallStartEvent of(ToolCallId toolCallId, String toolCallName) {
    return new ToolCallStartEvent(toolCallId, toolCallName, null, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static ToolCallStartEvent of(String toolCallId, String toolCallName) {
    return of(ToolCallId.of(toolCallId), toolCallName);
  }

  /** Returns a copy with the given {@code toolCallId}. */
  public ToolCallStartEvent withToolCallId(ToolCallId toolCallId) {
    return new ToolCallStartEvent(toolCallId, toolCallName, parentMessageId, subagentRunId, base);
  }

  /** Returns a copy with the given {@code toolCallId}. */
  public ToolCallStartEvent withToolCallId(String toolCallId) {
    return withToolCallId(ToolCallId.of(toolCallId));
  }

  /** Returns a copy with the given {@code toolCallName}. */
  public ToolCallStartEvent withToolCallName(String toolCallName) {
    return new ToolCallStartEvent(toolCallId, toolCallName, parentMessageId, subagentRunId, base);
  }

  /** Returns a copy with the given {@code parentMessageId}, or without one if null. */
  public ToolCallStartEvent withParentMessageId(@Nullable MessageId parentMessageId) {
    return new ToolCallStartEvent(toolCallId, toolCallName, parentMessageId, subagentRunId, base);
  }

  /** Returns a copy with the given {@code parentMessageId}. */
  public ToolCallStartEvent withParentMessageId(String parentMessageId) {
    return withParentMessageId(MessageId.of(parentMessageId));
  }

  @Override
  public ToolCallStartEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new ToolCallStartEvent(toolCallId, toolCallName, parentMessageId, subagentRunId, base);
  }

  @Override
  public ToolCallStartEvent withBase(EventBase base) {
    return new ToolCallStartEvent(toolCallId, toolCallName, parentMessageId, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.TOOL_CALL_START;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitToolCallStart(this);
  }
}
