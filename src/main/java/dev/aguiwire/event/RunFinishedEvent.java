package dev.aguiwire.event;

import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The last event of a run that did not fail. A run that pauses for a person also ends with it.
 *
 * @param threadId the thread that {@code RUN_STARTED} named
 * @param runId the run that {@code RUN_STARTED} named
 * @param result the return value of the run: any JSON but null; null if absent
 * @param outcome how the run ended, which is success unless stated; null if absent
 * @param usage the tokens spent, with one entry for each provider and model; null if absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "RUN_FINISHED")
@Schema(
    description =
        "The last event of a run that did not fail. A run that pauses for a person also"
            + " ends with it.")
public record RunFinishedEvent(
    @Protobuf(2) @Schema(description = "The thread that `RUN_STARTED` named.") ThreadId threadId,
    @Protobuf(3) @Schema(description = "The run that `RUN_STARTED` named.") RunId runId,
    @Protobuf(4) @Schema(description = "The return value of the run: any JSON but null.")
        @Nullable JsonValue result,
    @Protobuf(5) @Schema(description = "How the run ended, which is success unless stated.")
        @Nullable RunFinishedOutcome outcome,
    @Protobuf(7)
        @Schema(description = "The tokens spent, with one entry for each provider and model.")
        @Nullable List<TokenUsage> usage,
    EventBase base)
    implements TypedEvent<RunFinishedEvent> {

  /** Refuses what the schema forbids, and copies each list. */
  public RunFinishedEvent {
    Require.present(threadId, "threadId");
    Require.present(runId, "runId");
    Require.notJsonNull(result, "result");
    usage = Require.optionalList(usage, "usage");
    EventBase.requireFits(base, RunFinishedEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static RunFinishedEvent of(ThreadId threadId, RunId runId) {
    return new RunFinishedEvent(threadId, runId, null, null, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static RunFinishedEvent of(String threadId, String runId) {
    return of(ThreadId.of(threadId), RunId.of(runId));
  }

  /** Returns a copy with the given {@code threadId}. */
  public RunFinishedEvent withThreadId(ThreadId threadId) {
    return new RunFinishedEvent(threadId, runId, result, outcome, usage, base);
  }

  /** Returns a copy with the given {@code threadId}. */
  public RunFinishedEvent withThreadId(String threadId) {
    return withThreadId(ThreadId.of(threadId));
  }

  /** Returns a copy with the given {@code runId}. */
  public RunFinishedEvent withRunId(RunId runId) {
    return new RunFinishedEvent(threadId, runId, result, outcome, usage, base);
  }

  /** Returns a copy with the given {@code runId}. */
  public RunFinishedEvent withRunId(String runId) {
    return withRunId(RunId.of(runId));
  }

  /** Returns a copy with the given {@code result}, or without one if null. */
  public RunFinishedEvent withResult(@Nullable JsonValue result) {
    return new RunFinishedEvent(threadId, runId, result, outcome, usage, base);
  }

  /** Returns a copy with the given {@code outcome}, or without one if null. */
  public RunFinishedEvent withOutcome(@Nullable RunFinishedOutcome outcome) {
    return new RunFinishedEvent(threadId, runId, result, outcome, usage, base);
  }

  /** Returns a copy with the given {@code usage}, or without one if null. */
  public RunFinishedEvent withUsage(@Nullable List<TokenUsage> usage) {
    return new RunFinishedEvent(threadId, runId, result, outcome, usage, base);
  }

  @Override
  public RunFinishedEvent withBase(EventBase base) {
    return new RunFinishedEvent(threadId, runId, result, outcome, usage, base);
  }

  @Override
  public EventType type() {
    return EventType.RUN_FINISHED;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitRunFinished(this);
  }

  /** Returns {@link #outcome()}, or the plain success that its absence stands for. */
  public RunFinishedOutcome outcomeOrSuccess() {
    return outcome == null ? RunFinishedSuccessOutcome.of() : outcome;
  }
}
