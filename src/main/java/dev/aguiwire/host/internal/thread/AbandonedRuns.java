package dev.aguiwire.host.internal.thread;

import dev.aguiwire.host.internal.log.BackgroundLoop;
import dev.aguiwire.host.internal.log.RunStore;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Cancels the runs of this process that nobody has followed for their grace, and tells the store
 * which runs of other processes are followed here. One thread does both, while there is either.
 */
final class AbandonedRuns {
  private static final long TICK_MILLIS = 100;

  /** How often the store is told of followers here, and asked about those elsewhere. */
  private static final long MARK_NANOS = TimeUnit.SECONDS.toNanos(1);

  private static final long ASK_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  /** How long a mark holds. It outlasts the next two, so that a late one costs no run. */
  private static final Duration MARK_LASTS = Duration.ofSeconds(3);

  /** Whoever starts a run has this long to begin reading it, however short the grace. */
  private static final long FIRST_READ_NANOS = TimeUnit.SECONDS.toNanos(1);

  private record Own(ActiveRun run, @Nullable Duration grace) {}

  private final RunStore store;
  private final boolean shared;
  private final BackgroundLoop ticking =
      new BackgroundLoop("agui-run-followers", "tell which runs are followed", this::tick);

  // Guarded by this.
  private final Map<Long, Own> own = new HashMap<>();
  private final Map<Long, Integer> followers = new HashMap<>();
  private final Map<Long, Long> deadlines = new HashMap<>();
  private final Set<Long> followedForOthers = new HashSet<>();
  private boolean newlyFollowed;

  // The ticking thread's.
  private long nextMark = System.nanoTime();
  private long nextAsk = System.nanoTime();

  AbandonedRuns(RunStore store) {
    this.store = store;
    this.shared = store.renewalInterval() != null;
  }

  synchronized void add(ActiveRun run, @Nullable Duration grace) {
    own.put(run.number(), new Own(run, grace));
    followedForOthers.remove(run.number());
    if (grace != null && !followers.containsKey(run.number())) {
      cancelAfter(run.number(), Math.max(nanos(grace), FIRST_READ_NANOS));
    }
  }

  synchronized void remove(ActiveRun run) {
    own.remove(run.number());
    deadlines.remove(run.number());
  }

  synchronized void countFollower(long run, int change) {
    boolean followed = followers.merge(run, change, (a, b) -> a + b == 0 ? null : a + b) != null;
    Own here = own.get(run);
    if (followed) {
      deadlines.remove(run);
      if (shared && here == null && followedForOthers.add(run)) {
        newlyFollowed = true;
        ticking.start();
      }
      return;
    }
    followedForOthers.remove(run);
    Duration grace = here == null ? null : here.grace();
    if (grace != null) {
      cancelAfter(run, nanos(grace));
    }
  }

  private static long nanos(Duration grace) {
    return Math.min(TimeUnit.NANOSECONDS.convert(grace), Long.MAX_VALUE / 2);
  }

  private void cancelAfter(long run, long nanos) {
    deadlines.put(run, System.nanoTime() + nanos);
    ticking.start();
  }

  private boolean tick() throws InterruptedException {
    Thread.sleep(TICK_MILLIS);
    try {
      mark();
      cancelOverdue();
    } catch (RuntimeException e) {
      awaitFreshMarks();
      throw e;
    }
    synchronized (this) {
      return !deadlines.isEmpty() || !followedForOthers.isEmpty();
    }
  }

  /** While the store was out of reach the other processes could not renew their marks either. */
  private void awaitFreshMarks() {
    nextAsk = System.nanoTime() + MARK_LASTS.toNanos();
  }

  private void mark() {
    Set<Long> runs;
    synchronized (this) {
      if (followedForOthers.isEmpty() || (!newlyFollowed && System.nanoTime() - nextMark < 0)) {
        return;
      }
      newlyFollowed = false;
      runs = Set.copyOf(followedForOthers);
    }
    nextMark = System.nanoTime() + MARK_NANOS;
    store.markFollowed(runs, MARK_LASTS);
  }

  private void cancelOverdue() {
    long asked = System.nanoTime();
    if (shared && asked - nextAsk < 0) {
      return;
    }
    for (Map.Entry<Duration, Set<Long>> due : overdue().entrySet()) {
      nextAsk = asked + ASK_NANOS;
      Set<Long> unfollowed =
          shared ? store.unfollowed(due.getValue(), due.getKey()) : due.getValue();
      if (shared && System.nanoTime() - asked > MARK_NANOS) {
        awaitFreshMarks();
        return;
      }
      unfollowed.forEach(this::cancelIfOverdue);
    }
  }

  /** Returns the runs that nobody here has followed for their grace, by that grace. */
  private synchronized Map<Duration, Set<Long>> overdue() {
    Map<Duration, Set<Long>> byGrace = new HashMap<>();
    long now = System.nanoTime();
    deadlines.forEach(
        (run, deadline) -> {
          Own here = own.get(run);
          Duration grace = here == null ? null : here.grace();
          if (grace != null && now - deadline >= 0) {
            byGrace.computeIfAbsent(grace, key -> new HashSet<>()).add(run);
          }
        });
    return byGrace;
  }

  /** A follower may have come while the store was being asked. */
  private synchronized void cancelIfOverdue(long run) {
    Long deadline = deadlines.get(run);
    Own here = own.get(run);
    if (here != null && deadline != null && System.nanoTime() - deadline >= 0) {
      ActiveRuns.CANCELLER.execute(here.run()::cancel);
      deadlines.remove(run);
    }
  }
}
