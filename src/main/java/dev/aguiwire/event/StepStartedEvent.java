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
 * Opens a named step. Steps may overlap, and two owners may have the same name open.
 *
 * @param stepName the name of the step
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "STEP_STARTED")
@Schema(
    description =
        "Opens a named step. Steps may overlap, and two owners may have the same name " + "open.")
public record StepStartedEvent(
    @Protobuf(2) @Schema(description = "The name of the step.") StepName stepName,
    @Protobuf(3) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<StepStartedEvent> {

  /** Refuses what the schema forbids. */
  public StepStartedEvent {
    Require.present(stepName, "stepName");
    EventBase.requireFits(base, StepStartedEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static StepStartedEvent of(StepName stepName) {
    return new StepStartedEvent(stepName, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static StepStartedEvent of(String stepName) {
    return of(StepName.of(stepName));
  }

  /** Returns a copy with the given {@code stepName}. */
  public StepStartedEvent withStepName(StepName stepName) {
    return new StepStartedEvent(stepName, subagentRunId, base);
  }

  /** Returns a copy with the given {@code stepName}. */
  public StepStartedEvent withStepName(String stepName) {
    return withStepName(StepName.of(stepName));
  }

  @Override
  public StepStartedEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new StepStartedEvent(stepName, subagentRunId, base);
  }

  @Override
  public StepStartedEvent withBase(EventBase base) {
    return new StepStartedEvent(stepName, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.STEP_STARTED;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitStepStarted(this);
  }
}
