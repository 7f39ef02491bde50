package dev.aguiwire.run.internal.writer;

import dev.aguiwire.run.Agent;
import org.jspecify.annotations.Nullable;

/** The thread inside {@link Agent#run}, which cancellation interrupts there and nowhere else. */
public final class AgentThread {
  private @Nullable Thread inside;
  private boolean entered;
  private boolean interrupted;

  public synchronized void enter() {
    if (entered) {
      throw new IllegalStateException("this writer has been given an agent already");
    }
    entered = true;
    inside = Thread.currentThread();
  }

  public synchronized void interrupt() {
    if (inside != null && !interrupted) {
      interrupted = true;
      inside.interrupt();
    }
  }

  synchronized boolean is(@Nullable Thread thread) {
    return inside != null && inside.equals(thread);
  }

  /** Takes back our own interrupt, since the thread may belong to a pool. */
  public synchronized void leave() {
    inside = null;
    if (interrupted) {
      Thread.interrupted();
    }
  }

  /** Interrupts again, in case a subagent on the same thread has just taken the interrupt back. */
  public synchronized void repeatInterrupt() {
    if (interrupted && Thread.currentThread().equals(inside)) {
      Thread.currentThread().interrupt();
    }
  }
}
