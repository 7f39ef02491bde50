package dev.aguiwire.host.internal.log;

import dev.aguiwire.host.RunLog;
import dev.aguiwire.id.RunId;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@link RunLog} keeps its bytes. Runs are known by a number that rises within a thread.
 * Every method is atomic and may be called from any thread.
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

  enum Progress {
    RUNNING,
    /** Not ended, but the process that wrote it has stopped renewing its lease. */
    ORPHANED,
    ENDED
  }

  /** A thread's latest run, with the conversation that it started from. */
  record Latest(long run, Progress progress, Frame start) {}

  /** One JSON document. Not a record, which would compare its array by identity. */
  final class Frame {
    public final long sequence;
    public final byte[] json;

    Frame(long sequence, byte[] json) {
      this.sequence = sequence;
      this.json = json;
    }
  }

  /** Some frames of a run, and how the run stood when they were read. */
  record Page(List<Frame> frames, Progress progress, long lastSequence) {}

  /**
   * Adds a run to a thread whose latest run is still {@code previous}, and has ended.
   *
   * @return the run's number, {@link #BUSY} or {@link #DUPLICATE}
   */
  long begin(ThreadKey thread, RunId runId, long previous, byte[] start);

  /** Adds a frame, and ends the run if it is the last. Returns false if the run had ended. */
  boolean append(long run, byte[] frame, boolean last);

  /** Adds the last frame, unless the run has ended or its writer has come back. */
  void endIfOrphaned(long run, byte[] frame);

  /** Returns the frames after a sequence number, or null if the run is no longer kept. */
  @Nullable Page read(long run, long after);

  /** Counts a follower in or out of a run, which a store short of room then spares. */
  default void countReader(long run, int change) {}

  /** Returns the number of the run with this id, or {@link #NONE}. */
  long find(ThreadKey thread, RunId runId);

  /** Returns the number of the thread's first run after the given one, or {@link #NONE}. */
  long next(ThreadKey thread, long run);

  @Nullable Latest latest(ThreadKey thread);

  /** Asks whichever process writes the run to cancel it. Returns false if it has ended. */
  boolean requestCancel(long run);

  /** Renews the leases of this process's runs, and returns those that it should stop. */
  Set<Long> renew(Set<Long> runs);

  /** Returns how often to renew, or null if no other process shares the store. */
  @Nullable Duration renewalInterval();
}
