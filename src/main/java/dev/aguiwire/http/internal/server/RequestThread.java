package dev.aguiwire.http.internal.server;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The thread that a blocking server gives a request, as an executor. Filters keep their context in
 * its thread-locals, so the authenticator and the start of the run belong on it. Once it is
 * released, the workers take over.
 */
final class RequestThread implements Executor {
  private final Queue<Runnable> tasks = new ArrayDeque<>();
  private boolean released;

  @Override
  public synchronized void execute(Runnable task) {
    if (released) {
      Workers.STREAMS.execute(task);
    } else {
      tasks.add(task);
      notifyAll();
    }
  }

  /** Runs tasks on the calling thread until {@link #release}. */
  void work() throws InterruptedException {
    for (Runnable task = next(); task != null; task = next()) {
      task.run();
    }
  }

  synchronized void release() {
    released = true;
    tasks.forEach(Workers.STREAMS::execute);
    tasks.clear();
    notifyAll();
  }

  private synchronized @Nullable Runnable next() throws InterruptedException {
    while (tasks.isEmpty() && !released) {
      wait();
    }
    return tasks.poll();
  }
}
