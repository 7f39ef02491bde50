package dev.aguiwire.event;

import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Closes a tool call: its arguments are complete.
 *
 * @param toolCallId the open call
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "TOOL_CALL_END")
@Schema(description = "Closes a tool call: its arguments are complete.")
public record ToolCallEndEvent(
    @Protobuf(2) @Schema(description = "The open call.") ToolCallId toolCallId,
    @Protobuf(3) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<ToolCallEndEvent> {

  /** Refuses what the schema forbids. */
  public ToolCallEndEvent {
    Require.present(toolCallId, "toolCallId");
    EventBase.requireFits(base, ToolCallEndEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static ToolCallEndEvent of(ToolCallId toolCallId) {
    return new ToolCallEndEvent(toolCallId, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static ToolCallEndEvent of(String toolCallId) {
    return of(ToolCallId.of(toolCallId));
  }

  /** Returns a copy with the given {@code toolCallId}. */
  public ToolCallEndEvent withToolCallId(ToolCallId toolCallId) {
    return new ToolCallEndEvent(toolCallId, subagentRunId, base);
  }

  /** Returns a copy with the given {@code toolCallId}. */
  public ToolCallEndEvent withToolCallId(String toolCallId) {
    return withToolCallId(ToolCallId.of(toolCallId));
  }

  @Override
  public ToolCallEndEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new ToolCallEndEvent(toolCallId, subagentRunId, base);
  }

  @Override
  public ToolCallEndEvent withBase(EventBase base) {
    return new ToolCallEndEvent(toolCallId, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.TOOL_CALL_END;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitToolCallEnd(this);
  }
}
