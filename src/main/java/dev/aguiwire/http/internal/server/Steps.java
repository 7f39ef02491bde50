package dev.aguiwire.http.internal.server;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs the steps of one request in order and one at a time, so that they need no lock. */
final class Steps implements Executor {
  /** A stream that never pauses gives its thread up this often. */
  private static final int TURN = 64;

  private final Queue<Runnable> queue = new ConcurrentLinkedQueue<>();
  private final AtomicInteger unfinished = new AtomicInteger();
  private final Executor threads;

  Steps(Executor threads) {
    this.threads = threads;
  }

  /** Queues a step, which must not throw. */
  @Override
  public void execute(Runnable step) {
    queue.add(step);
    if (unfinished.getAndIncrement() == 0) {
      threads.execute(this::takeTurn);
    }
  }

  private void takeTurn() {
    for (int i = 0; i < TURN; i++) {
      queue.remove().run();
      if (unfinished.decrementAndGet() == 0) {
        return;
      }
    }
    threads.execute(this::takeTurn);
  }
}
