package dev.aguiwire.host.internal.thread;

import dev.aguiwire.host.AgentHost;
import dev.aguiwire.host.RunLogException;
import dev.aguiwire.host.internal.log.RunStore;
import dev.aguiwire.host.internal.log.ThreadKey;
import dev.aguiwire.internal.flow.BoundedPublisher;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs that this process has in one log, and the ways to stop them. */
public final class ActiveRuns {
  /** An agent's cancellation actions may be slow, and must hold up nobody else. */
  static final Executor CANCELLER = BoundedPublisher.newThread("agui-run-cancel");

  /** How long a stopped writer has to store its ending, before that is done for it. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final RunStore store;
  private final AbandonedRuns abandoned;
  private final ConcurrentHashMap<ThreadKey, List<ActiveRun>> runs = new ConcurrentHashMap<>();

  public ActiveRuns(RunStore store) {
    this.store = store;
    this.abandoned = new AbandonedRuns(store);
  }

  /**
   * Adds a run that is about to begin. It has to be launched or closed.
   *
   * @throws RejectedExecutionException if its host has been shut down
   */
  public ActiveRun add(ThreadKey thread, Shutdown host) {
    var run = new ActiveRun(thread, host, this::remove);
    runs.merge(thread, List.of(run), (a, b) -> Stream.concat(a.stream(), b.stream()).toList());
    // Asked after it is added, so that a shutdown either sees the run or is seen by it.
    if (host.hasBegun()) {
      run.close();
      throw new RejectedExecutionException("the host has been shut down");
    }
    return run;
  }

  /**
   * Takes note that the log has a run.
   *
   * @param grace how long it may go unfollowed, or null for any time
   */
  public void begun(ActiveRun run, long number, @Nullable Duration grace) {
    run.numbered(number);
    abandoned.add(run, grace);
  }

  private void remove(ActiveRun run) {
    abandoned.remove(run);
    runs.computeIfPresent(
        run.thread,
        (thread, all) -> {
          List<ActiveRun> others = all.stream().filter(other -> !other.equals(run)).toList();
          return others.isEmpty() ? null : others;
        });
  }

  /** Counts a follower in or out of a run of any process. */
  public void countFollower(long run, int change) {
    if (run != RunStore.NONE) {
      store.countReader(run, change);
      abandoned.countFollower(run, change);
    }
  }

  /** Cancels a run on the calling thread, if it is one of this process's. */
  public void cancel(ThreadKey thread, long number) {
    runs.getOrDefault(thread, List.of()).forEach(run -> run.cancelIfNumbered(number));
  }

  /** Ends a thread's latest run as cancelled, whichever process has it, and frees the thread. */
  public void takeOver(ThreadKey thread, long number) {
    for (ActiveRun run : runs.getOrDefault(thread, List.of())) {
      if (run.number() == number) {
        // Its own writer ends it best, since only that knows the tokens that it used.
        CANCELLER.execute(run::cancel);
        if (awaitAll(List.of(run), PATIENCE_NANOS)) {
          return;
        }
      }
    }
    ForcedEnding.cancel(store, thread, number);
  }

  /** Stops a host's runs once they have had their time. Returns whether all ended within it. */
  public boolean shutDown(Shutdown host, Duration grace) {
    host.begin();
    List<ActiveRun> own =
        runs.values().stream().flatMap(List::stream).filter(run -> run.host.equals(host)).toList();
    if (awaitAll(own, Math.min(TimeUnit.NANOSECONDS.convert(grace), Long.MAX_VALUE / 2))) {
      return true;
    }
    // An interrupt cuts the grace short, but must not keep the endings from being stored.
    boolean interrupted = Thread.interrupted();
    try {
      own.stream().filter(this::isActive).forEach(run -> CANCELLER.execute(run::shutDown));
      if (!awaitAll(own, PATIENCE_NANOS)) {
        endInStore(own);
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    return false;
  }

  private void endInStore(List<ActiveRun> stopped) {
    try {
      for (ActiveRun run : stopped) {
        if (isActive(run) && run.number() != RunStore.NONE) {
          ForcedEnding.end(store, run.thread, run.number(), id -> ActiveRun.SHUT_DOWN);
        }
      }
    } catch (RunLogException e) {
      System.getLogger(AgentHost.class.getName())
          .log(Level.WARNING, "could not end every run; the rest end when their leases run out", e);
    }
  }

  private boolean isActive(ActiveRun run) {
    return runs.getOrDefault(run.thread, List.of()).contains(run);
  }

  private static boolean awaitAll(List<ActiveRun> runs, long nanos) {
    long deadline = System.nanoTime() + nanos;
    try {
      for (ActiveRun run : runs) {
        if (!run.awaitEnd(deadline)) {
          return false;
        }
      }
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
