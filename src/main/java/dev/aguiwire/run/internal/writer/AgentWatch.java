package dev.aguiwire.run.internal.writer;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.stream.RunOutcome;
import org.jspecify.annotations.Nullable;

/**
 * What one agent tells the run's listeners. All but {@link #enter}, {@link #enterTool} and {@link
 * #blame} are called under the run's lock. Each does nothing by default.
 */
public interface AgentWatch {
  AgentWatch NONE = new AgentWatch() {};

  default void emitted(Event event) {}

  /** Returns the watch of a subagent that has just been announced. */
  default AgentWatch subagent(AgentState child, SubagentStartedEvent started) {
    return NONE;
  }

  /** Says that this agent only repeats a child's events, of which the child tells by itself. */
  default void relaysChild() {}

  default void used(TokenUsage usage) {}

  /** Says that a call waits its turn, so that its result alone does not mean that it was run. */
  default void queued(ToolCallId call) {}

  default void startTool(ToolCallId call) {}

  default void endTool(ToolCallId call, RunOutcome outcome, @Nullable Throwable failure) {}

  /** Names the exception of which the agent is about to fail. */
  default void blame(Throwable failure) {}

  /** Ends the tools that have no result, before the agent ends. */
  default void abandonTools(RunOutcome outcome) {}

  default void end(RunOutcome outcome, @Nullable String errorCode) {}

  /** Says that this thread now works for the agent, and returns how to say that it has left. */
  default Runnable enter() {
    return () -> {};
  }

  default Runnable enterTool(ToolCallId call) {
    return () -> {};
  }
}
