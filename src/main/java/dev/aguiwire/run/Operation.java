package dev.aguiwire.run;

import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.stream.RunOutcome;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run, a subagent or the work on one call to a server's tool, as a {@link RunListener} sees it.
 *
 * <p>Every call of a listener about one operation gets the same instance, so it can be a key. Its
 * outcome, failure, usage and duration are set when it ends. It is safe to share between threads.
 *
 * @since 1.1
 */
public final class Operation {
  /** What an operation is. Later releases may add kinds. */
  public static final class Kind {
    /** A whole run. */
    public static final Kind RUN = new Kind("run");

    /** A subagent or a child agent. */
    public static final Kind SUBAGENT = new Kind("subagent");

    /** A call to a tool of the server. */
    public static final Kind TOOL = new Kind("tool");

    private final String id;

    private Kind(String id) {
      this.id = id;
    }

    /** Returns the kind's name, in lower case. */
    @Override
    public String toString() {
      return id;
    }
  }

  private record End(
      RunOutcome outcome,
      @Nullable Throwable failure,
      @Nullable String errorCode,
      List<TokenUsage> usage,
      long nanos) {}

  private final Kind kind;
  private final @Nullable Operation parent;
  private final String principal;
  private final RunAgentInput input;
  private final @Nullable String name;
  private final @Nullable SubagentRunId subagent;
  private final @Nullable ToolCallId call;
  private final long started = System.nanoTime();
  private volatile @Nullable End end;

  private Operation(
      Kind kind,
      @Nullable Operation parent,
      String principal,
      RunAgentInput input,
      @Nullable String name,
      @Nullable SubagentRunId subagent,
      @Nullable ToolCallId call) {
    this.kind = kind;
    this.parent = parent;
    this.principal = principal;
    this.input = input;
    this.name = name;
    this.subagent = subagent;
    this.call = call;
  }

  static Operation ofRun(String principal, RunAgentInput input) {
    return new Operation(Kind.RUN, null, principal, input, null, null, null);
  }

  Operation subagent(String name, SubagentRunId id) {
    return new Operation(Kind.SUBAGENT, this, principal, input, name, id, null);
  }

  Operation tool(String name, ToolCallId id) {
    return new Operation(Kind.TOOL, this, principal, input, name, subagent, id);
  }

  void end(
      RunOutcome outcome,
      @Nullable Throwable failure,
      @Nullable String errorCode,
      List<TokenUsage> usage) {
    end = new End(outcome, failure, errorCode, usage, System.nanoTime() - started);
  }

  /** Returns what this is. */
  public Kind kind() {
    return kind;
  }

  /** Returns the operation that this is part of, or null for a run. */
  public @Nullable Operation parent() {
    return parent;
  }

  /** Returns the {@linkplain RunWriter#principal caller} of the run. */
  public String principal() {
    return principal;
  }

  /** Returns the request of the run, which has its ids. For a child agent it is the parent's. */
  public RunAgentInput input() {
    return input;
  }

  /** Returns the name of the subagent or tool, or null for a run. */
  public @Nullable String name() {
    return name;
  }

  /** Returns the subagent that this is or is part of, or null outside any. */
  public @Nullable SubagentRunId subagentRunId() {
    return subagent;
  }

  /** Returns the id of a tool's call, or null for the other kinds. */
  public @Nullable ToolCallId toolCallId() {
    return call;
  }

  /** Returns how it ended, or null while it is under way. */
  public @Nullable RunOutcome outcome() {
    End known = end;
    return known == null ? null : known.outcome();
  }

  /** Returns the exception that it failed of, whatever the client was told; or null if none. */
  public @Nullable Throwable failure() {
    End known = end;
    return known == null ? null : known.failure();
  }

  /** Returns the code that a failed run or subagent gave the client, or null if none. */
  public @Nullable String errorCode() {
    End known = end;
    return known == null ? null : known.errorCode();
  }

  /**
   * Returns the tokens of an ended run or subagent for each model. Those of a subagent count in
   * every agent above it too, so add up only runs.
   */
  public List<TokenUsage> usage() {
    End known = end;
    return known == null ? List.of() : known.usage();
  }

  /** Returns how long it took, or has taken so far. */
  public Duration duration() {
    End known = end;
    return Duration.ofNanos(known == null ? System.nanoTime() - started : known.nanos());
  }

  /** Returns the kind and the name. */
  @Override
  public String toString() {
    return name == null ? kind.toString() : kind + " " + name;
  }
}
