package dev.aguiwire.run;

import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Message;
import dev.aguiwire.run.internal.child.Checkpoint;
import dev.aguiwire.run.internal.child.ChildOutcome;
import dev.aguiwire.run.internal.child.ChildVerdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a {@link ChildAgent} ended, and what it had produced by then. Instances are immutable. */
public final class ChildResult {

  /** The ways in which a child ends. Later releases may add others. */
  public static final class Status {
    /** It finished with success. */
    public static final Status COMPLETED = new Status("COMPLETED");

    /** It reported an error, broke the protocol, or its stream was cut. */
    public static final Status FAILED = new Status("FAILED");

    /** It cancelled itself, the parent was cancelled, or the waiting thread was interrupted. */
    public static final Status CANCELLED = new Status("CANCELLED");

    /** It was cancelled for taking too long. */
    public static final Status TIMED_OUT = new Status("TIMED_OUT");

    /** It raised an interrupt, and can be {@linkplain ChildAgent#resume resumed}. */
    public static final Status SUSPENDED = new Status("SUSPENDED");

    private final String name;

    private Status(String name) {
      this.name = name;
    }

    /** Returns the name of the constant. */
    @Override
    public String toString() {
      return name;
    }
  }

  private final String name;
  private final ChildOutcome outcome;
  private final ChildVerdict verdict;
  private final @Nullable Checkpoint checkpoint;

  ChildResult(String name, ChildOutcome outcome) {
    this.name = name;
    this.outcome = outcome;
    this.verdict = outcome.verdict();
    this.checkpoint = outcome.checkpoint();
  }

  /** Returns how the child ended. */
  public Status status() {
    return verdict.status();
  }

  /** Returns the id of the child's events in the parent's stream. */
  public SubagentRunId subagentRunId() {
    return outcome.id();
  }

  /**
   * Returns the text of the last assistant message that the child wrote, or "" if it wrote none.
   */
  public String output() {
    return outcome.output();
  }

  /** Returns the value that the child finished with, if any. */
  public @Nullable JsonValue result() {
    return verdict.ending().result();
  }

  /** Returns the child's state: its seed, with its changes. */
  public JsonValue state() {
    return outcome.state();
  }

  /** Returns the child's conversation, with the messages it was given, under its own ids. */
  public List<Message> messages() {
    return outcome.messages();
  }

  /** Returns the tokens that the child reported. The parent's run has counted them already. */
  public List<TokenUsage> usage() {
    return outcome.usage();
  }

  /** Returns what a suspended child asks, under the ids that the parent's client sees. */
  public List<Interrupt> interrupts() {
    return checkpoint == null ? List.of() : checkpoint.interrupts();
  }

  /**
   * Returns what {@link ChildAgent#resume} needs, in any process. It holds the child's messages and
   * state, so keep it on the server unless the client may read and change those.
   *
   * @throws IllegalStateException if the child is not suspended
   */
  public JsonObject checkpoint() {
    if (checkpoint == null) {
      throw new IllegalStateException("only a suspended child has a checkpoint, but " + this);
    }
    return checkpoint.toJson();
  }

  /** Returns the parent's call that a suspended child works on; null for any other child. */
  public @Nullable ToolCallId suspendedCall() {
    return checkpoint == null ? null : checkpoint.parentToolCall();
  }

  /** Returns the message of the child's {@code SUBAGENT_ERROR}, or null if there was none. */
  public @Nullable String errorMessage() {
    return verdict.ending().isOrderly() ? null : verdict.ending().message();
  }

  /** Returns the code of the child's {@code SUBAGENT_ERROR}, if any. */
  public @Nullable String errorCode() {
    return verdict.ending().code();
  }

  /** Returns the exception behind a failure, if it arose in this process. No client sees it. */
  public @Nullable Throwable cause() {
    return verdict.cause();
  }

  /**
   * Returns this result if the child completed.
   *
   * @throws ChildRunException if it did not
   */
  public ChildResult orThrow() {
    if (status() != Status.COMPLETED) {
      throw new ChildRunException(this);
    }
    return this;
  }

  @Override
  public String toString() {
    String error = errorMessage();
    return "child agent "
        + Text.quote(name)
        + " ended as "
        + status()
        + (error == null ? "" : ": " + Text.quote(error));
  }
}
