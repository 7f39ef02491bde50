package dev.aguiwire.host.internal.log;

import dev.aguiwire.host.RunLog;
import dev.aguiwire.internal.flow.BoundedPublisher;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/**
 * The runs that this process is writing. While there are any, one thread renews their leases and
 * picks up the cancellations that other processes ask for.
 */
public final class LocalRuns {
  private static final System.Logger LOG = System.getLogger(RunLog.class.getName());

  private final RunStore store;
  private final Map<Long, CompletableFuture<Void>> cancellations = new ConcurrentHashMap<>();
  private boolean renewing;

  public LocalRuns(RunStore store) {
    this.store = store;
  }

  /** Adds a run, and returns what completes when it is to be cancelled. */
  public synchronized CompletableFuture<Void> add(long run) {
    var cancellation = new CompletableFuture<Void>();
    Duration interval = store.renewalInterval();
    if (interval != null && !renewing) {
      BoundedPublisher.newThread("agui-run-leases").execute(() -> renewWhileAny(interval));
      renewing = true;
    }
    cancellations.put(run, cancellation);
    return cancellation;
  }

  public void remove(long run) {
    cancellations.remove(run);
  }

  /** Cancels the run if it is one of this process's. */
  public void cancel(long run) {
    CompletableFuture<Void> cancellation = cancellations.get(run);
    if (cancellation != null) {
      cancellation.complete(null);
    }
  }

  private void renewWhileAny(Duration interval) {
    // An agent's cancellation hooks may be slow, and must not cost other runs their leases.
    Executor canceller = BoundedPublisher.newThread("agui-run-cancel");
    while (true) {
      try {
        TimeUnit.NANOSECONDS.sleep(interval.toNanos());
        Set<Long> runs = runsOrStop();
        if (runs.isEmpty()) {
          return;
        }
        for (long run : store.renew(runs)) {
          CompletableFuture<Void> cancellation = cancellations.get(run);
          if (cancellation != null && !cancellation.isDone()) {
            canceller.execute(() -> cancellation.complete(null));
          }
        }
      } catch (InterruptedException | RuntimeException e) {
        LOG.log(Level.WARNING, "could not renew the leases of the running runs; will try again", e);
      }
    }
  }

  private synchronized Set<Long> runsOrStop() {
    Set<Long> runs = Set.copyOf(cancellations.keySet());
    renewing = !runs.isEmpty();
    return runs;
  }
}
