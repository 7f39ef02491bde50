package dev.aguiwire.stream;

import static dev.aguiwire.internal.Text.quote;

import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.internal.account.FinishedRun;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@link Transcript}: its ids and how it ended.
 *
 * <p>The ids are those of {@code RUN_STARTED}. They are null where there was none: for a lone
 * {@code RUN_ERROR}, an empty stream, or a stream rejected between runs. Instances are immutable.
 */
public final class RunSummary {
  /** The ids of a run, without the input that its first event may echo. */
  record Ids(@Nullable ThreadId thread, @Nullable RunId run, @Nullable RunId parent) {
    static final Ids NONE = new Ids(null, null, null);
  }

  private final Ids ids;
  private final RunOutcome outcome;
  private final @Nullable RunFinishedEvent finished;
  private final List<ToolCallId> pendingToolCallIds;
  private final @Nullable RunErrorEvent error;
  private final @Nullable Finding rejection;

  private RunSummary(
      Ids ids,
      RunOutcome outcome,
      @Nullable RunFinishedEvent finished,
      List<ToolCallId> pendingToolCallIds,
      @Nullable RunErrorEvent error,
      @Nullable Finding rejection) {
    this.ids = ids;
    this.outcome = outcome;
    this.finished = finished;
    this.pendingToolCallIds = pendingToolCallIds;
    this.error = error;
    this.rejection = rejection;
  }

  static RunSummary truncated(Ids ids) {
    return new RunSummary(ids, RunOutcome.TRUNCATED, null, List.of(), null, null);
  }

  RunSummary finishedBy(RunFinishedEvent event, FinishedRun run) {
    return new RunSummary(ids, run.outcome(), event, run.pendingCalls(), null, null);
  }

  RunSummary failedBy(RunErrorEvent event) {
    return new RunSummary(ids, RunOutcome.FAILED, finished, List.of(), event, null);
  }

  RunSummary rejectedFor(Finding finding) {
    return new RunSummary(ids, RunOutcome.REJECTED, null, List.of(), null, finding);
  }

  /** The thread that the run belongs to. */
  public @Nullable ThreadId threadId() {
    return ids.thread();
  }

  /** The run's id. */
  public @Nullable RunId runId() {
    return ids.run();
  }

  /** The run that launched this one, or null. */
  public @Nullable RunId parentRunId() {
    return ids.parent();
  }

  /** How the run ended. */
  public RunOutcome outcome() {
    return outcome;
  }

  /** The value that the run returned, or null if it gave none or failed. */
  public @Nullable JsonValue result() {
    return finished == null || error != null ? null : finished.result();
  }

  /** The tokens used, by provider and model. Empty if the producer did not say. */
  public List<TokenUsage> usage() {
    if (error != null && error.usage() != null) {
      return error.usage();
    }
    return finished == null || finished.usage() == null ? List.of() : finished.usage();
  }

  /** What the run stopped to ask. */
  public List<Interrupt> interrupts() {
    return finished != null && finished.outcome() instanceof RunFinishedInterruptOutcome asked
        ? asked.interrupts()
        : List.of();
  }

  /**
   * The calls left unanswered: those the producer named, or else those the stream shows. A call
   * that a messages snapshot answered or removed is not among them.
   */
  public List<ToolCallId> pendingToolCallIds() {
    return pendingToolCallIds;
  }

  /** The producer's report of a {@linkplain RunOutcome#FAILED failed} run, else null. */
  public @Nullable RunErrorEvent error() {
    return error;
  }

  /** The breach that ended a {@linkplain RunOutcome#REJECTED rejected} run, else null. */
  public @Nullable Finding rejection() {
    return rejection;
  }

  private List<@Nullable Object> fields() {
    return Arrays.asList(ids, outcome, finished, pendingToolCallIds, error, rejection);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RunSummary that && fields().equals(that.fields());
  }

  @Override
  public int hashCode() {
    return fields().hashCode();
  }

  @Override
  public String toString() {
    RunId run = ids.run();
    String cause =
        error != null ? ": " + quote(error.message()) : rejection != null ? ": " + rejection : "";
    return (run == null ? "run " : "run " + quote(run.value()) + " ") + outcome + cause;
  }
}
