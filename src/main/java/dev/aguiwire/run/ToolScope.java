package dev.aguiwire.run;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.run.internal.writer.AgentState;
import dev.aguiwire.stream.RunOutcome;
import org.jspecify.annotations.Nullable;

/**
 * The work on a call to a server's tool, from {@link RunWriter#startTool}. It sends no result, and
 * serves only {@linkplain RunListener listeners}. Close it on the thread that opened it.
 *
 * @since 1.1
 */
public final class ToolScope implements AutoCloseable {
  private final AgentState agent;
  private final ToolCallId call;
  private @Nullable Runnable leave;

  ToolScope(AgentState agent, ToolCallId call) {
    this.agent = agent;
    this.call = call;
    this.leave = agent.watch.enterTool(call);
  }

  /**
   * Tells the listeners that the tool has failed, and why. The run goes on. As for {@link
   * RunWriter#fail(Throwable)}, a suspended child is no failure.
   */
  public void fail(Throwable failure) {
    requireNonNull(failure, "failure is required");
    if (ChildRunException.interruptsOf(failure).isEmpty()) {
      end(RunOutcome.FAILED, failure);
    } else {
      end(RunOutcome.INTERRUPTED, null);
    }
  }

  /**
   * Says that this thread has left the tool. That does not end it, since an exception closes the
   * scope too: the tool lasts until its result, a {@link #fail}, or the end of its agent.
   */
  @Override
  public void close() {
    Runnable pending = leave;
    leave = null;
    if (pending != null) {
      pending.run();
    }
  }

  private void end(RunOutcome outcome, @Nullable Throwable failure) {
    agent.tidy(() -> agent.watch.endTool(call, outcome, failure));
  }
}
