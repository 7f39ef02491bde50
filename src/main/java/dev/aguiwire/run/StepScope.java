package dev.aguiwire.run;

import dev.aguiwire.id.StepName;
import dev.aguiwire.run.internal.writer.AgentState;
import dev.aguiwire.stream.internal.account.ItemKind;
import java.util.concurrent.atomic.AtomicBoolean;

/** An open step, from {@link RunWriter#openStep}. It is safe for use by several threads. */
public final class StepScope implements AutoCloseable {
  private final AgentState agent;
  private final StepName name;

  // By the time of a second close, the name may belong to a later step.
  private final AtomicBoolean closed = new AtomicBoolean();

  StepScope(AgentState agent, StepName name) {
    this.agent = agent;
    this.name = name;
  }

  /** Returns the step's name. */
  public StepName name() {
    return name;
  }

  /** Finishes the step and any running text, unless the step has finished. */
  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      agent.tidy(
          () -> {
            agent.output.endMessage();
            agent.closeIfOpen(ItemKind.STEP, name.value());
          });
    }
  }
}
