package dev.aguiwire.event;

import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Ends an invocation of a subagent that failed. The run itself goes on.
 *
 * @param subagentRunId the active invocation
 * @param message what went wrong, for a person to read
 * @param code what went wrong, for a program to read; null if absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "SUBAGENT_ERROR")
@Schema(description = "Ends an invocation of a subagent that failed. The run itself goes on.")
public record SubagentErrorEvent(
    @Protobuf(2) @Schema(description = "The active invocation.") SubagentRunId subagentRunId,
    @Protobuf(3) @Schema(description = "What went wrong, for a person to read.") String message,
    @Protobuf(4) @Schema(description = "What went wrong, for a program to read.")
        @Nullable String code,
    EventBase base)
    implements TypedEvent<SubagentErrorEvent> {

  /** Refuses what the schema forbids. */
  public SubagentErrorEvent {
    Require.present(subagentRunId, "subagentRunId");
    Require.present(message, "message");
    EventBase.requireFits(base, SubagentErrorEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static SubagentErrorEvent of(SubagentRunId subagentRunId, String message) {
    return new SubagentErrorEvent(subagentRunId, message, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static SubagentErrorEvent of(String subagentRunId, String message) {
    return of(SubagentRunId.of(subagentRunId), message);
  }

  /** Returns a copy with the given {@code subagentRunId}. */
  public SubagentErrorEvent withSubagentRunId(SubagentRunId subagentRunId) {
    return new SubagentErrorEvent(subagentRunId, message, code, base);
  }

  /** Returns a copy with the given {@code subagentRunId}. */
  public SubagentErrorEvent withSubagentRunId(String subagentRunId) {
    return withSubagentRunId(SubagentRunId.of(subagentRunId));
  }

  /** Returns a copy with the given {@code message}. */
  public SubagentErrorEvent withMessage(String message) {
    return new SubagentErrorEvent(subagentRunId, message, code, base);
  }

  /** Returns a copy with the given {@code code}, or without one if null. */
  public SubagentErrorEvent withCode(@Nullable String code) {
    return new SubagentErrorEvent(subagentRunId, message, code, base);
  }

  @Override
  public SubagentErrorEvent withBase(EventBase base) {
    return new SubagentErrorEvent(subagentRunId, message, code, base);
  }

  @Override
  public EventType type() {
    return EventType.SUBAGENT_ERROR;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitSubagentError(this);
  }
}
