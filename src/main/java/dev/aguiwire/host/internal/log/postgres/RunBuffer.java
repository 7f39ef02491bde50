package dev.aguiwire.host.internal.log.postgres;

import dev.aguiwire.host.RunLogException;
import dev.aguiwire.host.internal.log.RunStore;
import dev.aguiwire.host.internal.log.RunStore.FramePage;
import dev.aguiwire.host.internal.log.RunStore.RunProgress;
import dev.aguiwire.host.internal.log.RunStore.StoredFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The frames of one run that this process writes: those on their way to the database, and the
 * latest that have arrived, from which followers here read without a query.
 */
final class RunBuffer {
  /** The writer waits while this many frames, or this many bytes, are not yet stored. */
  static final int MOST_FRAMES_BEHIND = 256;

  static final int MOST_BYTES_BEHIND = 256 << 10;

  /** Consecutive frames that go into one commit, and whether they end the run. */
  record Batch(RunBuffer buffer, List<StoredFrame> frames, long bytes, boolean ends) {
    StoredFrame first() {
      return frames.get(0);
    }

    StoredFrame last() {
      return frames.get(frames.size() - 1);
    }
  }

  final long run;
  final long writer;
  final long thread;

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition progressed = lock.newCondition();
  private final TreeMap<Long, List<StoredFrame>> recent = new TreeMap<>();
  private List<StoredFrame> waiting = new ArrayList<>();
  private long accepted;
  private volatile long stored;
  private long bytesBehind;
  private boolean hasLast;
  private boolean queued;
  private volatile boolean stopped;
  private @Nullable RunLogException failure;

  /**
   * Makes an empty buffer.
   *
   * @param writer the random number in the run's row
   * @param thread the prefix of the thread's key
   */
  RunBuffer(long run, long writer, long thread) {
    this.run = run;
    this.writer = writer;
    this.thread = thread;
  }

  /**
   * Adds a frame, and waits until it is stored or, if it may lag, until the run is within its
   * bound. An interrupt does not end the wait: the committer always comes to an answer.
   *
   * @param queue is handed this buffer when it needs a commit and is not yet due for one
   * @return false if the database has refused this run's frames
   */
  boolean append(byte[] json, boolean last, boolean mayLag, Consumer<RunBuffer> queue) {
    lock.lock();
    try {
      if (hasLast) {
        return false;
      } else if (!stopped) {
        waiting.add(new StoredFrame(++accepted, json));
        bytesBehind += json.length;
        hasLast = last;
        if (!queued) {
          queue.accept(this);
          queued = true;
        }
        long sequence = accepted;
        while (!stopped && stored < sequence && !(mayLag && isWithinBound())) {
          progressed.awaitUninterruptibly();
        }
        if (!stopped || stored >= sequence) {
          return true;
        }
      }
      if (failure != null) {
        throw failure;
      }
      return false;
    } finally {
      lock.unlock();
    }
  }

  private boolean isWithinBound() {
    return accepted - stored < MOST_FRAMES_BEHIND && bytesBehind < MOST_BYTES_BEHIND;
  }

  /** Waits until the frames so far are stored or never will be, or the caller has had enough. */
  void awaitStored(BooleanSupplier enough) {
    boolean interrupted = false;
    lock.lock();
    try {
      long sequence = accepted;
      while (!stopped && stored < sequence && !enough.getAsBoolean()) {
        try {
          progressed.await(50, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      lock.unlock();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Hands the committer the frames that wait. It answers with {@link #commit} or {@link #stop}. */
  Batch take() {
    lock.lock();
    try {
      var batch = new Batch(this, waiting, bytesBehind, hasLast);
      waiting = new ArrayList<>();
      return batch;
    } finally {
      lock.unlock();
    }
  }

  /** Notes that a batch is stored, and returns whether more frames are waiting. */
  boolean commit(Batch batch) {
    lock.lock();
    try {
      recent.put(batch.first().sequence, batch.frames());
      stored = batch.last().sequence;
      bytesBehind -= batch.bytes();
      queued = !waiting.isEmpty();
      progressed.signalAll();
      return queued;
    } finally {
      lock.unlock();
    }
  }

  /** Notes that nothing more will be stored, because of a failure or else a refusal. */
  void stop(@Nullable RunLogException cause) {
    lock.lock();
    try {
      failure = cause;
      stopped = true;
      waiting.clear();
      progressed.signalAll();
    } finally {
      lock.unlock();
    }
  }

  boolean isStopped() {
    return stopped;
  }

  /** Returns the number of the last frame that is known to be stored. */
  long stored() {
    return stored;
  }

  /** Returns stored frames after a sequence number, or null if the next one is not at hand. */
  @Nullable FramePage recentAfter(long after) {
    lock.lock();
    try {
      Long first = after < stored ? recent.floorKey(after + 1) : null;
      if (first == null) {
        return null;
      }
      List<StoredFrame> frames = new ArrayList<>();
      for (List<StoredFrame> batch : recent.tailMap(first).values()) {
        int skipped = (int) Math.max(0, after + 1 - batch.get(0).sequence);
        frames.addAll(batch.subList(skipped, batch.size()));
        if (frames.size() >= RunStore.PAGE_FRAMES) {
          break;
        }
      }
      return FramePage.of(frames, RunProgress.RUNNING, stored);
    } finally {
      lock.unlock();
    }
  }

  void forgetOldestBatch() {
    lock.lock();
    try {
      recent.pollFirstEntry();
    } finally {
      lock.unlock();
    }
  }
}
