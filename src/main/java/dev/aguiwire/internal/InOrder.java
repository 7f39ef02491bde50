package dev.aguiwire.internal;

import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs jobs on several threads, and gives their results in the order of the jobs. */
public final class InOrder<T> implements Iterator<T>, AutoCloseable {
  /** Enough for the threads to go on past one slow job, without every result held in memory. */
  private static final int AHEAD_PER_THREAD = 16;

  private final Iterator<Supplier<T>> waiting;
  private final Queue<CompletableFuture<T>> started = new ArrayDeque<>();
  private final int window;
  private final @Nullable ExecutorService threads;

  public InOrder(List<Supplier<T>> jobs, int parallelism) {
    int count = Math.min(parallelism, jobs.size());
    this.waiting = jobs.iterator();
    this.window = count * AHEAD_PER_THREAD;
    this.threads = count > 1 ? Executors.newFixedThreadPool(count) : null;
  }

  @Override
  public boolean hasNext() {
    return waiting.hasNext() || !started.isEmpty();
  }

  @Override
  public T next() {
    if (threads == null) {
      return waiting.next().get();
    }
    while (waiting.hasNext() && started.size() < window) {
      started.add(CompletableFuture.supplyAsync(waiting.next(), threads));
    }
    try {
      return started.remove().join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  @Override
  public void close() {
    if (threads != null) {
      threads.shutdownNow();
    }
  }
}
