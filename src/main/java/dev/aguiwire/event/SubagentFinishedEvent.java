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
 * Ends an invocation of a subagent that did not fail.
 *
 * @param subagentRunId the active invocation
 * @param result its return value: any JSON but null; null if absent
 * @param outcome how it ended, which is success unless stated; null if absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "SUBAGENT_FINISHED")
@Schema(description = "Ends an invocation of a subagent that did not fail.")
public record SubagentFinishedEvent(
    @Protobuf(2) @Schema(description = "The active invocation.") SubagentRunId subagentRunId,
    @Protobuf(3) @Schema(description = "Its return value: any JSON but null.")
        @Nullable JsonValue result,
    @Protobuf(4) @Schema(description = "How it ended, which is success unless stated.")
        @Nullable SubagentFinishedOutcome outcome,
    EventBase base)
    implements TypedEvent<SubagentFinishedEvent> {

  /** Refuses what the schema forbids. */
  public SubagentFinishedEvent {
    Require.present(subagentRunId, "subagentRunId");
    Require.notJsonNull(result, "result");
    EventBase.requireFits(base, SubagentFinishedEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static SubagentFinishedEvent of(SubagentRunId subagentRunId) {
    return new SubagentFinishedEvent(subagentRunId, null, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static SubagentFinishedEvent of(String subagentRunId) {
    return of(SubagentRunId.of(subagentRunId));
  }

  /** Returns a copy with the given {@code subagentRunId}. */
  public SubagentFinishedEvent withSubagentRunId(SubagentRunId subagentRunId) {
    return new SubagentFinishedEvent(subagentRunId, result, outcome, base);
  }

  /** Returns a copy with the given {@code subagentRunId}. */
  public SubagentFinishedEvent withSubagentRunId(String subagentRunId) {
    return withSubagentRunId(SubagentRunId.of(subagentRunId));
  }

  /** Returns a copy with the given {@code result}, or without one if null. */
  public SubagentFinishedEvent withResult(@Nullable JsonValue result) {
    return new SubagentFinishedEvent(subagentRunId, result, outcome, base);
  }

  /** Returns a copy with the given {@code outcome}, or without one if null. */
  public SubagentFinishedEvent withOutcome(@Nullable SubagentFinishedOutcome outcome) {
    return new SubagentFinishedEvent(subagentRunId, result, outcome, base);
  }

  @Override
  public SubagentFinishedEvent withBase(EventBase base) {
    return new SubagentFinishedEvent(subagentRunId, result, outcome, base);
  }

  @Override
  public EventType type() {
    return EventType.SUBAGENT_FINISHED;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitSubagentFinished(this);
  }
}
