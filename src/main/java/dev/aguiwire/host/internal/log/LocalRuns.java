package dev.aguiwire.host.internal.log;

import dev.aguiwire.internal.flow.BoundedPublisher;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The runs that this process is writing. While there are any, one thread renews their leases and
 * picks up the cancellations that other processes ask for.
 */
public final class LocalRuns {
  private final RunStore store;
  private final Map<Long, CompletableFuture<Void>> cancellations = new ConcurrentHashMap<>();
  private final @Nullable BackgroundLoop renewing;

  /** An agent's cancellation hooks may be slow, and must not cost other runs their leases. */
  private final Executor canceller = BoundedPublisher.newThread("agui-run-cancel");

  public LocalRuns(RunStore store) {
    this.store = store;
    Duration interval = store.renewalInterval();
    this.renewing =
        interval == null
            ? null
            : new BackgroundLoop(
                "agui-run-leases", "renew the leases of the running runs", () -> renew(interval));
  }

  /** Adds a run, and returns what completes when it is to be cancelled. */
  CompletableFuture<Void> add(long run) {
    var cancellation = new CompletableFuture<Void>();
    cancellations.put(run, cancellation);
    if (renewing != null) {
      try {
        renewing.start();
      } catch (Error noThread) {
        cancellations.remove(run);
        throw noThread;
      }
    }
    return cancellation;
  }

  void remove(long run) {
    cancellations.remove(run);
  }

  private boolean renew(Duration interval) throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep(interval.toNanos());
    Set<Long> runs = Set.copyOf(cancellations.keySet());
    if (runs.isEmpty()) {
      return false;
    }
    for (long run : store.renew(runs)) {
      CompletableFuture<Void> cancellation = cancellations.get(run);
      if (cancellation != null && !cancellation.isDone()) {
        canceller.execute(() -> cancellation.complete(null));
      }
    }
    return true;
  }
}
