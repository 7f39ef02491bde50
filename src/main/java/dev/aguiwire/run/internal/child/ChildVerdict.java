package dev.aguiwire.run.internal.child;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.run.ChildResult.Status;
import dev.aguiwire.run.internal.writer.Ending;
import org.jspecify.annotations.Nullable;

/** How a child ended: what its caller learns, and what the parent's stream says. */
public record ChildVerdict(Status status, Ending ending, @Nullable Throwable cause) {
  public static final ChildVerdict CANCELLED =
      new ChildVerdict(Status.CANCELLED, Ending.CANCELLED, null);
  static final ChildVerdict SUSPENDED = new ChildVerdict(Status.SUSPENDED, Ending.SUSPENDED, null);
  public static final ChildVerdict TIMED_OUT =
      new ChildVerdict(
          Status.TIMED_OUT, Ending.failed("The child agent took too long.", "timeout"), null);

  /** Judges a child by the last event of its run. */
  public static ChildVerdict of(Event terminal, @Nullable Throwable cause) {
    if (terminal instanceof RunErrorEvent error) {
      return new ChildVerdict(Status.FAILED, Ending.failed(error.message(), error.code()), cause);
    }
    RunFinishedEvent finished = (RunFinishedEvent) terminal;
    if (finished.outcome() instanceof RunFinishedInterruptOutcome) {
      return SUSPENDED;
    }
    return finished.outcome() instanceof RunFinishedCancelledOutcome
        ? CANCELLED
        : new ChildVerdict(Status.COMPLETED, Ending.finished(finished.result()), null);
  }

  static ChildVerdict truncated(@Nullable Throwable cause) {
    Ending ending =
        Ending.failed("The child agent's stream ended before its run did.", "truncated");
    return new ChildVerdict(Status.FAILED, ending, cause);
  }

  static ChildVerdict rejected(Throwable cause) {
    Ending ending = Ending.failed("The child agent's stream was refused.", "rejected");
    return new ChildVerdict(Status.FAILED, ending, cause);
  }
}
