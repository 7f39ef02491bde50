package dev.aguiwire.host.internal.log;

import dev.aguiwire.host.internal.log.RunStore.FramePage;
import org.jspecify.annotations.Nullable;

/**
 * One follower's view of a thread in a store. One thread at a time reads through it. While the
 * store is briefly out of reach a read finds nothing new, and the listeners are woken when it is
 * back.
 */
public interface ThreadWatch {
  /** What a read must not miss. The more that is, the more it may cost. */
  enum Freshness {
    /** What a listener has been woken for. */
    ANNOUNCED,
    /** Also what this process has appended, even if that means waiting until it is stored. */
    OWN_WRITES,
    /** Also what any other process has stored. */
    ALL
  }

  /** Returns the frames of a run after a sequence number, or null if it is no longer kept. */
  @Nullable FramePage read(long run, long after, Freshness freshness);

  /** Returns the number of the thread's first run after the given one, or {@link RunStore#NONE}. */
  long next(long run, Freshness freshness);

  /** Adds a listener for any new run, frame, ending or orphan of the thread. It must not block. */
  void addListener(Runnable wake);

  void removeListener(Runnable wake);
}
