package dev.aguiwire.run;

import org.jspecify.annotations.Nullable;

/** The thread inside {@link Agent#run}, which cancellation interrupts there and nowhere else. */
final class AgentThread {
  private @Nullable Thread inside;
  private boolean entered;
  private boolean interrupted;

  synchronized void enter() {
    if (entered) {
      throw new IllegalStateException("this writer has been given an agent already");
    }
    entered = true;
    inside = Thread.currentThread();
  }

  synchronized void interrupt() {
    if (inside != null) {
      interrupted = true;
      inside.interrupt();
    }
  }

  /** Takes back our own interrupt, since the thread may belong to a pool. */
  synchronized void leave() {
    inside = null;
    if (interrupted) {
      Thread.interrupted();
    }
  }

  /** Interrupts again, in case a subagent on the same thread has just taken the interrupt back. */
  synchronized void repeatInterrupt() {
    if (interrupted && Thread.currentThread().equals(inside)) {
      Thread.currentThread().interrupt();
    }
  }
}
