package dev.aguiwire.event;

import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the whole shared state.
 *
 * @param snapshot the new state: any JSON, null included
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "STATE_SNAPSHOT")
@Schema(description = "Replaces the whole shared state.")
public record StateSnapshotEvent(
    @Protobuf(2) @Schema(description = "The new state: any JSON, null included.")
        JsonValue snapshot,
    @Protobuf(3) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<StateSnapshotEvent> {

  /** Refuses what the schema forbids. */
  public StateSnapshotEvent {
    Require.present(snapshot, "snapshot");
    EventBase.requireFits(base, StateSnapshotEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static StateSnapshotEvent of(JsonValue snapshot) {
    return new StateSnapshotEvent(snapshot, null, EventBase.EMPTY);
  }

  /** Returns a copy with the given {@code snapshot}. */
  public StateSnapshotEvent withSnapshot(JsonValue snapshot) {
    return new StateSnapshotEvent(snapshot, subagentRunId, base);
  }

  @Override
  public StateSnapshotEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new StateSnapshotEvent(snapshot, subagentRunId, base);
  }

  @Override
  public StateSnapshotEvent withBase(EventBase base) {
    return new StateSnapshotEvent(snapshot, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.STATE_SNAPSHOT;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitStateSnapshot(this);
  }
}
