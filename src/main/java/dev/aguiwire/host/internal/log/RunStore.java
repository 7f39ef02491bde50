package dev.aguiwire.host.internal.log;

import dev.aguiwire.host.RunLog;
import dev.aguiwire.id.RunId;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@link RunLog} keeps its bytes. Runs are known by a number that rises within a thread.
 * Every method is atomic and may be called from any thread. One that meets a passing failure tries
 * again for a while before it throws.
 */
public interface RunStore {
  /** The most frames that one read gives, and so the most that a follower buffers. */
  int PAGE_FRAMES = 256;

  /** A read stops after the frame that takes it to this size. */
  int PAGE_BYTES = 1 << 20;

  /** Stands for "no run" where a run's number is expected. */
  long NONE = 0;

  /** From {@link #begin}: the thread's latest run is another, or has not ended. */
  long BUSY = -1;

  /** From {@link #begin}: the thread has a run with this id. */
  long DUPLICATE = -2;

  /** How a run stands. */
  enum RunProgress {
    RUNNING,
    /** Not ended, but the process that wrote it has stopped renewing its lease. */
    ORPHANED,
    ENDED
  }

  /** A thread's latest run. */
  record Head(long run, RunProgress progress) {}

  /** A thread's latest run, with the conversation that it started from. */
  record Latest(long run, RunProgress progress, StoredFrame start) {}

  /** One JSON document. Not a record, which would compare its array by identity. */
  final class StoredFrame {
    /** The rough cost in the heap of the objects around the bytes. */
    private static final int OVERHEAD = 56;

    public final long sequence;
    public final byte[] json;

    public StoredFrame(long sequence, byte[] json) {
      this.sequence = sequence;
      this.json = json;
    }

    public long heapBytes() {
      return json.length + (long) OVERHEAD;
    }
  }

  /** Some frames of a run, and how the run stood when they were read. */
  record FramePage(List<StoredFrame> frames, RunProgress progress, long lastSequence) {
    /** Returns as many of the first frames as fit in a page. */
    public static FramePage of(List<StoredFrame> frames, RunProgress progress, long lastSequence) {
      int count = 0;
      long size = 0;
      while (count < frames.size() && count < PAGE_FRAMES && size < PAGE_BYTES) {
        size += frames.get(count++).json.length;
      }
      return new FramePage(List.copyOf(frames.subList(0, count)), progress, lastSequence);
    }
  }

  /**
   * Adds a run to a thread whose latest run is still {@code previous}, and has ended. The caller
   * becomes the run's writer, and must come to a last frame or call {@link #abandon}.
   *
   * @param needsFollowers whether the writer will ask if the run is {@link #unfollowed}
   * @return the run's number, {@link #BUSY} or {@link #DUPLICATE}
   */
  long begin(ThreadKey thread, RunId runId, long previous, byte[] start, boolean needsFollowers);

  /** Adds a run that goes on whether or not it is followed. */
  default long begin(ThreadKey thread, RunId runId, long previous, byte[] start) {
    return begin(thread, runId, previous, start, false);
  }

  /** Returns whether the run began its thread anew, because the store had dropped it for room. */
  default boolean followsDroppedThread(long run) {
    return false;
  }

  /**
   * Stores the writer's next frame, and ends the run if it is the last. Returns false if the run
   * had ended or is fenced.
   */
  boolean append(long run, byte[] frame, boolean last);

  /** Like {@link #append}, but may return first, and leave a failure to a later call. */
  default boolean appendBehind(long run, byte[] frame) {
    return append(run, frame, false);
  }

  /** Lets the writer go. Ends the run after what is stored, unless it has ended or is fenced. */
  default void abandon(long run, byte[] frame) {
    append(run, frame, true);
  }

  /** Adds the last frame, unless the run has ended or its writer has come back. */
  void endIfOrphaned(long run, byte[] frame);

  /**
   * Shuts the run's writer out, wherever it is: it adds nothing more, and its lease runs out.
   * Returns false if the run has ended.
   */
  boolean fence(long run);

  /** Ends a fenced run with these frames, unless it has ended or its last frame is another. */
  boolean endFenced(long run, long lastSequence, List<byte[]> frames);

  /**
   * Returns the frames after a sequence number, or null if the run is no longer kept. It sees every
   * append to this store that came before it.
   */
  @Nullable FramePage read(long run, long after);

  /** Returns the means for one follower to read a thread and hear of its news. */
  ThreadWatch watch(ThreadKey thread);

  /** Counts a follower in or out of a run, which a store short of room then spares. */
  default void countReader(long run, int change) {}

  /**
   * Tells other processes that those of the runs that need followers have one for this much longer.
   */
  default void markFollowed(Set<Long> runs, Duration ahead) {}

  /** Returns those of the runs that no process has marked as followed within the grace. */
  default Set<Long> unfollowed(Set<Long> runs, Duration grace) {
    return runs;
  }

  /** Returns the number of the run with this id, or {@link #NONE}. */
  long find(ThreadKey thread, RunId runId);

  @Nullable Head head(ThreadKey thread);

  @Nullable Latest latest(ThreadKey thread);

  /** Asks whichever process writes the run to cancel it. Returns false if it has ended. */
  boolean requestCancel(long run);

  /** Renews the leases of this process's runs, and returns those that it should stop. */
  Set<Long> renew(Set<Long> runs);

  /** Returns how often to renew, or null if no other process shares the store. */
  @Nullable Duration renewalInterval();
}
