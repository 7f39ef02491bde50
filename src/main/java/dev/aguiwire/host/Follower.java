package dev.aguiwire.host;

import dev.aguiwire.event.Event;
import dev.aguiwire.host.internal.log.RunCursor;
import dev.aguiwire.host.internal.log.RunStore;
import dev.aguiwire.host.internal.log.ThreadKey;
import dev.aguiwire.id.ThreadId;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A reader of the run log: first what is stored, then the rest as it comes. Instances come from
 * {@link AgentHost}.
 *
 * <p>A follower reads at its own pace and buffers at most 256 events, so a slow one holds up
 * nobody. One thread reads it; any thread may close it. Closing leaves the run going.
 */
public final class Follower implements AutoCloseable {
  /** Another process cannot wake a follower, so a shared log is looked at this often. */
  private static final long LOOK_AGAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final RunLog log;
  private final ThreadKey thread;
  private final boolean spansRuns;
  private final Semaphore news = new Semaphore(0);
  private long run;
  private @Nullable RunCursor cursor;
  private long reading = RunStore.NONE;
  private volatile boolean done;

  private Follower(
      RunLog log, ThreadKey thread, long run, @Nullable RunCursor cursor, boolean spansRuns) {
    this.log = log;
    this.thread = thread;
    this.run = run;
    this.cursor = cursor;
    this.spansRuns = spansRuns;
  }

  static Follower ofRun(RunLog log, ThreadKey thread, long run, long after) {
    return new Follower(log, thread, run, new RunCursor(log.store(), run, after), false);
  }

  static Follower ofRunsAfter(RunLog log, ThreadKey thread, long run) {
    return new Follower(log, thread, run, null, true);
  }

  /** Returns the id of the thread, which the host made if the request had none. */
  public ThreadId threadId() {
    return thread.threadId();
  }

  /**
   * Returns the next event, waiting for it if need be.
   *
   * @return null if the time ran out, or the follower {@linkplain #isDone is done}
   * @throws InterruptedException if the thread is interrupted while it waits
   * @throws RunLogException if the log cannot be read; a later call goes on from the same place
   */
  public @Nullable LoggedEvent poll(Duration timeout) throws InterruptedException {
    LoggedEvent event = next();
    long patience = TimeUnit.NANOSECONDS.convert(timeout);
    if (event != null || done || patience <= 0) {
      return event;
    }
    long start = System.nanoTime();
    // Registered only while waiting, so that a follower nobody closes is plain garbage.
    log.watchers().add(thread, news);
    try {
      while (true) {
        news.drainPermits();
        event = next();
        long left = patience - (System.nanoTime() - start);
        if (event != null || done || left <= 0) {
          return event;
        }
        news.tryAcquire(
            log.isShared() ? Math.min(left, LOOK_AGAIN_NANOS) : left, TimeUnit.NANOSECONDS);
      }
    } finally {
      log.watchers().remove(thread, news);
    }
  }

  /**
   * Passes each event to the action, on this thread, until the follower {@linkplain #isDone is
   * done}.
   *
   * @throws InterruptedException if the thread is interrupted while it waits
   */
  public void forEach(Consumer<? super LoggedEvent> action) throws InterruptedException {
    while (!done) {
      LoggedEvent event = poll(Duration.ofDays(1));
      if (event != null) {
        action.accept(event);
      }
    }
  }

  /**
   * Returns whether nothing more will come: the follower is closed, or it follows one run and a
   * poll has reached that run's end.
   */
  public boolean isDone() {
    return done;
  }

  /** Stops following, and wakes a thread that is waiting in {@link #poll}. */
  @Override
  public void close() {
    done = true;
    noteReading(RunStore.NONE);
    news.release();
  }

  private @Nullable LoggedEvent next() {
    if (done) {
      return null;
    }
    if (cursor == null || cursor.isDone()) {
      long next = log.store().next(thread, run);
      if (next == RunStore.NONE) {
        return null;
      }
      run = next;
      cursor = new RunCursor(log.store(), run, 0);
    }
    noteReading(run);
    Event event = cursor.next();
    if (cursor.isDone()) {
      noteReading(RunStore.NONE);
      if (!spansRuns) {
        done = true;
      }
    }
    return event == null ? null : new LoggedEvent(cursor.sequence(), event);
  }

  /** Only a follower that has begun to read counts, so that one thrown away keeps nothing. */
  private synchronized void noteReading(long wanted) {
    long now = done ? RunStore.NONE : wanted;
    if (now != reading) {
      log.store().countReader(reading, -1);
      log.store().countReader(now, 1);
      reading = now;
    }
  }
}
