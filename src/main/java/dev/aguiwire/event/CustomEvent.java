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
 * A signal of the application's own.
 *
 * @param name the name of the signal, best with a vendor prefix
 * @param value its data: any JSON, null included
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "CUSTOM")
@Schema(description = "A signal of the application's own.")
public record CustomEvent(
    @Protobuf(2) @Schema(description = "The name of the signal, best with a vendor prefix.")
        String name,
    @Protobuf(3) @Schema(description = "Its data: any JSON, null included.") JsonValue value,
    @Protobuf(4) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<CustomEvent> {

  /** Refuses what the schema forbids. */
  public CustomEvent {
    Require.present(name, "name");
    Require.present(value, "value");
    EventBase.requireFits(base, CustomEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static CustomEvent of(String name, JsonValue value) {
    return new CustomEvent(name, value, null, EventBase.EMPTY);
  }

  /** Returns a copy with the given {@code name}. */
  public CustomEvent withName(String name) {
    return new CustomEvent(name, value, subagentRunId, base);
  }

  /** Returns a copy with the given {@code value}. */
  public CustomEvent withValue(JsonValue value) {
    return new CustomEvent(name, value, subagentRunId, base);
  }

  @Override
  public CustomEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new CustomEvent(name, value, subagentRunId, base);
  }

  @Override
  public CustomEvent withBase(EventBase base) {
    return new CustomEvent(name, value, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.CUSTOM;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitCustom(this);
  }
}
