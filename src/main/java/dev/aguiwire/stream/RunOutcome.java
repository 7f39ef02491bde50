package dev.aguiwire.stream;

import java.util.List;

/** How a run ended, as its consumer sees it. Later releases may add outcomes. */
public final class RunOutcome {
  /** The run finished and left no tool call unanswered. */
  public static final RunOutcome SUCCESS = new RunOutcome("success");

  /** The run finished with tool calls for the front end to answer. */
  public static final RunOutcome AWAITING_TOOLS = new RunOutcome("awaiting-tools");

  /** The run stopped to ask something, and the next input has to resume it. */
  public static final RunOutcome INTERRUPTED = new RunOutcome("interrupted");

  /** The producer stopped the run on purpose. This is neither a success nor a failure. */
  public static final RunOutcome CANCELLED = new RunOutcome("cancelled");

  /** The producer sent {@code RUN_ERROR}. */
  public static final RunOutcome FAILED = new RunOutcome("failed");

  /** The stream broke a rule, and the consumer stopped reading it. */
  public static final RunOutcome REJECTED = new RunOutcome("rejected");

  /** No terminal event was read: the stream stopped short, or has not got that far. */
  public static final RunOutcome TRUNCATED = new RunOutcome("truncated");

  private final String id;

  private RunOutcome(String id) {
    this.id = id;
  }

  /**
   * Every outcome.
   *
   * @since 1.1
   */
  public static List<RunOutcome> all() {
    return List.of(SUCCESS, AWAITING_TOOLS, INTERRUPTED, CANCELLED, FAILED, REJECTED, TRUNCATED);
  }

  /** The outcome's name in reports, such as {@code awaiting-tools}. */
  public String id() {
    return id;
  }

  @Override
  public String toString() {
    return id;
  }
}
