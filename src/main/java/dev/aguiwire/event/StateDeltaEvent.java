package dev.aguiwire.event;

import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Changes the shared state by a patch, which applies whole or not at all.
 *
 * @param delta the patch, against the state as it stands
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "STATE_DELTA")
@Schema(description = "Changes the shared state by a patch, which applies whole or not at all.")
public record StateDeltaEvent(
    @Protobuf(2) @Schema(description = "The patch, against the state as it stands.")
        JsonPatch delta,
    @Protobuf(3) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<StateDeltaEvent> {

  /** Refuses what the schema forbids. */
  public StateDeltaEvent {
    Require.present(delta, "delta");
    EventBase.requireFits(base, StateDeltaEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static StateDeltaEvent of(JsonPatch delta) {
    return new StateDeltaEvent(delta, null, EventBase.EMPTY);
  }

  /** Returns a copy with the given {@code delta}. */
  public StateDeltaEvent withDelta(JsonPatch delta) {
    return new StateDeltaEvent(delta, subagentRunId, base);
  }

  @Override
  public StateDeltaEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new StateDeltaEvent(delta, subagentRunId, base);
  }

  @Override
  public StateDeltaEvent withBase(EventBase base) {
    return new StateDeltaEvent(delta, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.STATE_DELTA;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitStateDelta(this);
  }
}
