package dev.aguiwire.run;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.id.SubagentRunId;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Where a run's events go.
 *
 * <p>A {@link RunWriter} calls its sink in order and from one thread at a time. A sink that blocks
 * holds the producer back. A sink that throws has lost its client: the run is cancelled, and the
 * only further call is {@link #close}.
 */
@FunctionalInterface
public interface EventSink {
  /**
   * Takes the next event.
   *
   * @throws IOException if the client has gone away
   */
  void accept(Event event) throws IOException;

  /**
   * Takes note that a model call has begun, which no event expresses. By default it does nothing.
   *
   * @param subagent who calls the model, or null for the run's own agent
   * @param round the number of that agent's model call in this run, from 1
   */
  default void roundStarted(@Nullable SubagentRunId subagent, int round) {}

  /**
   * Takes note of tokens as they are used; the stream has only their sum, at its end. By default it
   * does nothing.
   *
   * @param subagent who used them, or null for the run's own agent
   * @param usage the tokens used since the last report
   */
  default void tokensUsed(@Nullable SubagentRunId subagent, TokenUsage usage) {}

  /**
   * Takes note of a wait that no event shows. By default it does nothing.
   *
   * @param subagent who waits, or null for the run's own agent
   * @param subject what it waits on, or null when the wait is over
   */
  default void waitingOn(@Nullable SubagentRunId subagent, @Nullable String subject) {}

  /** Learns that nothing more will come. It is called once, and by default does nothing. */
  default void close() {}
}
