package dev.aguiwire.run.internal.child;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries a child's signals to the thread that waits for it, so that a publisher's own threads
 * never block on the parent's client. Demand keeps the queue short.
 */
public final class ChildFeed {
  private static final int PREFETCH = 64;
  private static final Consumer<ChildRun> END = child -> {};

  private final BlockingQueue<Consumer<ChildRun>> signals = new LinkedBlockingQueue<>();
  private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
  private volatile boolean cancelled;
  private volatile @Nullable Throwable cause;
  private volatile Supplier<List<Checkpoint>> checkpoints = List::of;

  public <T> Flow.Subscriber<T> subscriber(Function<T, Consumer<ChildRun>> toSignal) {
    return new Flow.Subscriber<>() {
      @Override
      public void onSubscribe(Flow.Subscription offered) {
        if (!subscription.complete(offered) || cancelled) {
          offered.cancel();
        } else {
          offered.request(PREFETCH);
        }
      }

      @Override
      public void onNext(T item) {
        if (!cancelled) {
          signals.add(toSignal.apply(item));
        }
      }

      @Override
      public void onError(Throwable failure) {
        fail(failure);
      }

      @Override
      public void onComplete() {
        signals.add(END);
      }
    };
  }

  /**
   * Passes signals on until they end, and returns true, or until the time is up. Those that came in
   * time are passed on either way.
   */
  boolean drainTo(ChildRun child, @Nullable Duration timeout) throws InterruptedException {
    long allowed = timeout == null ? Long.MAX_VALUE : TimeUnit.NANOSECONDS.convert(timeout);
    long start = System.nanoTime();
    for (long left = allowed; left > 0; left = allowed - (System.nanoTime() - start)) {
      Consumer<ChildRun> signal = signals.poll(left, TimeUnit.NANOSECONDS);
      if (END.equals(signal)) {
        return true;
      }
      if (signal != null) {
        signal.accept(child);
        subscription.join().request(1);
      }
    }
    List<Consumer<ChildRun>> inTime = new ArrayList<>();
    signals.drainTo(inTime);
    cancel();
    inTime.forEach(signal -> signal.accept(child));
    return inTime.contains(END);
  }

  /** Stops the child and wakes the waiting thread. Any thread may call it. */
  public void cancel() {
    cancelled = true;
    signals.add(END);
    if (subscription.isDone()) {
      subscription.join().cancel();
    }
  }

  public void fail(Throwable failure) {
    blame(failure);
    signals.add(END);
  }

  /** Notes the exception behind a failure that the child is about to report. */
  public void blame(Throwable failure) {
    if (!cancelled) {
      cause = failure;
    }
  }

  /** Notes the run of a local child, which may have suspended children of its own. */
  public void watch(Supplier<List<Checkpoint>> left) {
    checkpoints = left;
  }

  public List<Checkpoint> checkpoints() {
    return checkpoints.get();
  }

  public @Nullable Throwable cause() {
    return cause;
  }
}
