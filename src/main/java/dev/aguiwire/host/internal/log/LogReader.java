package dev.aguiwire.host.internal.log;

import dev.aguiwire.event.Event;
import dev.aguiwire.host.internal.log.ThreadWatch.Freshness;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A follower's way through one run, or through every later run of a thread. One thread at a time
 * reads it; any thread may close it.
 */
public final class LogReader {
  /** Is told when a follower begins to read a run, and when it stops. */
  @FunctionalInterface
  public interface Counter {
    void count(long run, int change);
  }

  private final RunStore store;
  private final Counter counter;
  private final ThreadWatch watch;
  private final boolean spansRuns;
  private final Semaphore news = new Semaphore(0);
  private final Runnable wake = news::release;
  private volatile long run;
  private @Nullable RunCursor cursor;
  private long reading = RunStore.NONE;
  private volatile @Nullable Runnable listener;
  private volatile boolean done;

  private LogReader(
      RunStore store, Counter counter, ThreadKey thread, long run, @Nullable RunCursor cursor) {
    this.store = store;
    this.counter = counter;
    this.watch = store.watch(thread);
    this.run = run;
    this.cursor = cursor;
    this.spansRuns = cursor == null;
  }

  public static LogReader ofRun(
      RunStore store, Counter counter, ThreadKey thread, long run, long after) {
    return new LogReader(store, counter, thread, run, new RunCursor(store, run, after));
  }

  public static LogReader ofRunsAfter(RunStore store, Counter counter, ThreadKey thread, long run) {
    return new LogReader(store, counter, thread, run, null);
  }

  /** Returns the run that is being read, or was read last. */
  public long run() {
    return run;
  }

  /** Returns the number of the event that {@link #poll} gave last. */
  public long sequence() {
    return cursor == null ? 0 : cursor.sequence();
  }

  /** Returns the next event, or null if the time ran out or the reader is done. */
  public @Nullable Event poll(Duration timeout) throws InterruptedException {
    long patience = TimeUnit.NANOSECONDS.convert(timeout);
    if (patience <= 0) {
      return next(listener == null ? Freshness.ALL : Freshness.ANNOUNCED);
    }
    Event event = next(Freshness.ANNOUNCED);
    if (event != null || done) {
      return event;
    }
    long start = System.nanoTime();
    // Registered only while waiting, so that a follower nobody closes is plain garbage.
    watch.addListener(wake);
    try {
      while (true) {
        news.drainPermits();
        long left = patience - (System.nanoTime() - start);
        event = next(left <= 0 ? Freshness.OWN_WRITES : Freshness.ANNOUNCED);
        if (event != null || done || left <= 0) {
          return event;
        }
        news.tryAcquire(patience - (System.nanoTime() - start), TimeUnit.NANOSECONDS);
      }
    } finally {
      watch.removeListener(wake);
    }
  }

  /** Runs the action now, and whenever a poll may find more, until the reader is done. */
  public void onAvailable(Runnable action) {
    synchronized (this) {
      if (listener != null) {
        throw new IllegalStateException("this follower already has a listener");
      }
      // An object of its own, since followers of one thread may share the action.
      Runnable own = () -> action.run();
      listener = own;
      if (!done) {
        watch.addListener(own);
      }
    }
    action.run();
  }

  /** Counts the reader as following its run, as its first poll would. */
  public void countAsReading() {
    noteReading(run);
  }

  public boolean isDone() {
    return done;
  }

  /** Stops reading, and wakes a thread that is waiting in {@link #poll}. */
  public synchronized void close() {
    done = true;
    noteReading(RunStore.NONE);
    Runnable own = listener;
    if (own != null) {
      watch.removeListener(own);
    }
    news.release();
  }

  private @Nullable Event next(Freshness freshness) {
    if (done) {
      return null;
    }
    if (cursor == null || cursor.isDone()) {
      long next = watch.next(run, freshness);
      if (next == RunStore.NONE) {
        return null;
      }
      run = next;
      cursor = new RunCursor(store, next, 0);
    }
    noteReading(run);
    Event event = cursor.next(after -> watch.read(run, after, freshness));
    if (cursor.isDone()) {
      if (spansRuns) {
        noteReading(RunStore.NONE);
      } else {
        close();
      }
    }
    return event;
  }

  /** Only a follower that has begun to read counts, so that one thrown away keeps nothing. */
  private synchronized void noteReading(long wanted) {
    long now = done ? RunStore.NONE : wanted;
    if (now != reading) {
      counter.count(reading, -1);
      counter.count(now, 1);
      reading = now;
    }
  }
}
