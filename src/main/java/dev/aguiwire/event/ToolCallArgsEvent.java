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
 * Adds to the arguments of an open tool call.
 *
 * @param toolCallId the open call
 * @param delta the next piece of the arguments, which may be empty
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "TOOL_CALL_ARGS")
@Schema(description = "Adds to the arguments of an open tool call.")
public record ToolCallArgsEvent(
    @Protobuf(2) @Schema(description = "The open call.") ToolCallId toolCallId,
    @Protobuf(3) @Schema(description = "The next piece of the arguments, which may be empty.")
        String delta,
    @Protobuf(4) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<ToolCallArgsEvent> {

  /** Refuses what the schema forbids. */
  public ToolCallArgsEvent {
    Require.present(toolCallId, "toolCallId");
    Require.present(delta, "delta");
    EventBase.requireFits(base, ToolCallArgsEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static ToolCallArgsEvent of(ToolCallId toolCallId, String delta) {
    return new ToolCallArgsEvent(toolCallId, delta, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static ToolCallArgsEvent of(String toolCallId, String delta) {
    return of(ToolCallId.of(toolCallId), delta);
  }

  /** Returns a copy with the given {@code toolCallId}. */
  public ToolCallArgsEvent withToolCallId(ToolCallId toolCallId) {
    return new ToolCallArgsEvent(toolCallId, delta, subagentRunId, base);
  }

  /** Returns a copy with the given {@code toolCallId}. */
  public ToolCallArgsEvent withToolCallId(String toolCallId) {
    return withToolCallId(ToolCallId.of(toolCallId));
  }

  /** Returns a copy with the given {@code delta}. */
  public ToolCallArgsEvent withDelta(String delta) {
    return new ToolCallArgsEvent(toolCallId, delta, subagentRunId, base);
  }

  @Override
  public ToolCallArgsEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new ToolCallArgsEvent(toolCallId, delta, subagentRunId, base);
  }

  @Override
  public ToolCallArgsEvent withBase(EventBase base) {
    return new ToolCallArgsEvent(toolCallId, delta, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.TOOL_CALL_ARGS;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitToolCallArgs(this);
  }
}
