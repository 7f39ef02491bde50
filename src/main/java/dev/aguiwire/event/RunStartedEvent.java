package dev.aguiwire.event;

import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The first event of a run.
 *
 * @param threadId the conversation that the run belongs to
 * @param runId the id of the run
 * @param protocolVersion the version that the producer speaks, as {@code MAJOR.MINOR}. Producers
 *     older than 1.0 leave it out; null if absent
 * @param parentRunId the run that launched this one; null if absent
 * @param input the request that the run began from, echoed so that a recording replays without it;
 *     null if absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "RUN_STARTED")
@Schema(description = "The first event of a run.")
public record RunStartedEvent(
    @Protobuf(2) @Schema(description = "The conversation that the run belongs to.")
        ThreadId threadId,
    @Protobuf(3) @Schema(description = "The id of the run.") RunId runId,
    @Protobuf(6)
        @Schema(
            description =
                "The version that the producer speaks, as `MAJOR.MINOR`. Producers older than "
                    + "1.0 leave it out.")
        @Nullable String protocolVersion,
    @Protobuf(4) @Schema(description = "The run that launched this one.")
        @Nullable RunId parentRunId,
    @Protobuf(5)
        @Schema(
            description =
                "The request that the run began from, echoed so that a recording replays "
                    + "without it.")
        @Nullable RunAgentInput input,
    EventBase base)
    implements TypedEvent<RunStartedEvent> {

  /** Refuses what the schema forbids. */
  public RunStartedEvent {
    Require.present(threadId, "threadId");
    Require.present(runId, "runId");
    EventBase.requireFits(base, RunStartedEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static RunStartedEvent of(ThreadId threadId, RunId runId) {
    return new RunStartedEvent(threadId, runId, null, null, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static RunStartedEvent of(String threadId, String runId) {
    return of(ThreadId.of(threadId), RunId.of(runId));
  }

  /** Returns a copy with the given {@code threadId}. */
  public RunStartedEvent withThreadId(ThreadId threadId) {
    return new RunStartedEvent(threadId, runId, protocolVersion, parentRunId, input, base);
  }

  /** Returns a copy with the given {@code threadId}. */
  public RunStartedEvent withThreadId(String threadId) {
    return withThreadId(ThreadId.of(threadId));
  }

  /** Returns a copy with the given {@code runId}. */
  public RunStartedEvent withRunId(RunId runId) {
    return new RunStartedEvent(threadId, runId, protocolVersion, parentRunId, input, base);
  }

  /** Returns a copy with the given {@code runId}. */
  public RunStartedEvent withRunId(String runId) {
    return withRunId(RunId.of(runId));
  }

  /** Returns a copy with the given {@code protocolVersion}, or without one if null. */
  public RunStartedEvent withProtocolVersion(@Nullable String protocolVersion) {
    return new RunStartedEvent(threadId, runId, protocolVersion, parentRunId, input, base);
  }

  /** Returns a copy with the given {@code parentRunId}, or without one if null. */
  public RunStartedEvent withParentRunId(@Nullable RunId parentRunId) {
    return new RunStartedEvent(threadId, runId, protocolVersion, parentRunId, input, base);
  }

  /** Returns a copy with the given {@code parentRunId}. */
  public RunStartedEvent withParentRunId(String parentRunId) {
    return withParentRunId(RunId.of(parentRunId));
  }

  /** Returns a copy with the given {@code input}, or without one if null. */
  public RunStartedEvent withInput(@Nullable RunAgentInput input) {
    return new RunStartedEvent(threadId, runId, protocolVersion, parentRunId, input, base);
  }

  @Override
  public RunStartedEvent withBase(EventBase base) {
    return new RunStartedEvent(threadId, runId, protocolVersion, parentRunId, input, base);
  }

  @Override
  public EventType type() {
    return EventType.RUN_STARTED;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitRunStarted(this);
  }
}
