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
 * Passes on an event of another system. It changes nothing.
 *
 * @param event the foreign event: any JSON, null included
 * @param source the system that it came from; null if absent
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "RAW")
@Schema(description = "Passes on an event of another system. It changes nothing.")
public record RawEvent(
    @Protobuf(2) @Schema(description = "The foreign event: any JSON, null included.")
        JsonValue event,
    @Protobuf(3) @Schema(description = "The system that it came from.") @Nullable String source,
    @Protobuf(4) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<RawEvent> {

  /** Refuses what the schema forbids. */
  public RawEvent {
    Require.present(event, "event");
    EventBase.requireFits(base, RawEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static RawEvent of(JsonValue event) {
    return new RawEvent(event, null, null, EventBase.EMPTY);
  }

  /** Returns a copy with the given {@code event}. */
  public RawEvent withEvent(JsonValue event) {
    return new RawEvent(event, source, subagentRunId, base);
  }

  /** Returns a copy with the given {@code source}, or without one if null. */
  public RawEvent withSource(@Nullable String source) {
    return new RawEvent(event, source, subagentRunId, base);
  }

  @Override
  public RawEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new RawEvent(event, source, subagentRunId, base);
  }

  @Override
  public RawEvent withBase(EventBase base) {
    return new RawEvent(event, source, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.RAW;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitRaw(this);
  }
}
