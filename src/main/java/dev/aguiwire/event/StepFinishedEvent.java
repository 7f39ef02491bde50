package dev.aguiwire.event;

import dev.aguiwire.id.StepName;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Closes a step. It has to name the same owner as the start did.
 *
 * @param stepName the name of the open step
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "STEP_FINISHED")
@Schema(description = "Closes a step. It has to name the same owner as the start did.")
public record StepFinishedEvent(
    @Protobuf(2) @Schema(description = "The name of the open step.") StepName stepName,
    @Protobuf(3) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<StepFinishedEvent> {

  /** Refuses what the schema forbids. */
  public StepFinishedEvent {
    Require.present(stepName, "stepName");
    EventBase.requireFits(base, StepFinishedEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static StepFinishedEvent of(StepName stepName) {
    return new StepFinishedEvent(stepName, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static StepFinishedEvent of(String stepName) {
    return of(StepName.of(stepName));
  }

  /** Returns a copy with the given {@code stepName}. */
  public StepFinishedEvent withStepName(StepName stepName) {
    return new StepFinishedEvent(stepName, subagentRunId, base);
  }

  /** Returns a copy with the given {@code stepName}. */
  public StepFinishedEvent withStepName(String stepName) {
    return withStepName(StepName.of(stepName));
  }

  @Override
  public StepFinishedEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new StepFinishedEvent(stepName, subagentRunId, base);
  }

  @Override
  public StepFinishedEvent withBase(EventBase base) {
    return new StepFinishedEvent(stepName, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.STEP_FINISHED;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitStepFinished(this);
  }
}
