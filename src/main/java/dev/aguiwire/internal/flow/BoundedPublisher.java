package dev.aguiwire.internal.flow;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.Flow;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A publisher whose producer starts on subscription and blocks while the buffer is full.
 *
 * <p>It serves one subscriber, because a second would repeat a run under the same id. {@code
 * SubmissionPublisher} does not fit: it drops buffered items on failure and does not tell the
 * producer of a cancellation.
 *
 * @param <T> the type of the items
 */
public final class BoundedPublisher<T> implements Flow.Publisher<T> {

  /** The source of the items. It may go on using the outlet after it returns. */
  @FunctionalInterface
  public interface Producer<T> {
    /** Produces items and ends the outlet. An exception fails it. */
    void produce(Outlet<T> outlet) throws Exception;
  }

  /** The producer's end of a subscription, safe for use by several threads. */
  public interface Outlet<T> {
    /**
     * Hands over an item, waiting for room. An interrupt does not end the wait, as the item would
     * be lost.
     *
     * @throws CancellationException if the subscriber has cancelled
     */
    void emit(T item);

    /** Makes every emit, now and later, go past the capacity rather than wait for room. */
    void stopWaiting();

    /** Completes the subscriber once it has taken every item. */
    void complete();

    /** Fails the subscriber once it has taken every item. */
    void fail(Throwable failure);

    /** Runs an action when the subscriber cancels, or now if it has. */
    void onCancel(Runnable action);
  }

  private final int capacity;
  private final Executor executor;
  private final Producer<T> producer;
  private final AtomicBoolean subscribed = new AtomicBoolean();

  /** Makes a publisher that holds at most {@code capacity} items and produces on the executor. */
  public BoundedPublisher(int capacity, Executor executor, Producer<T> producer) {
    if (capacity < 1) {
      throw new IllegalArgumentException("capacity must be at least 1 but was " + capacity);
    }
    this.capacity = capacity;
    this.executor = executor;
    this.producer = producer;
  }

  /** Returns an executor that gives each task a {@linkplain Threads#named thread} of its own. */
  public static Executor newThread(String name) {
    ThreadFactory threads = Threads.named(name);
    return task -> threads.newThread(task).start();
  }

  @Override
  public void subscribe(Flow.Subscriber<? super T> subscriber) {
    requireNonNull(subscriber, "subscriber");
    boolean first = subscribed.compareAndSet(false, true);
    BufferedSubscription<T> subscription = new BufferedSubscription<>(subscriber, capacity);
    subscription.begin();
    if (!first) {
      subscription.fail(
          new IllegalStateException(
              "this publisher already has had its one subscriber; a new run needs a new runId"));
      return;
    }
    Tasks.start(executor, () -> produce(subscription), subscription::fail);
  }

  private void produce(BufferedSubscription<T> subscription) {
    if (subscription.isCancelled()) {
      return;
    }
    try {
      producer.produce(subscription);
    } catch (Exception | Error failure) {
      subscription.fail(failure);
    }
  }
}
