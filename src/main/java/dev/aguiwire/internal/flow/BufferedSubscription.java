package dev.aguiwire.internal.flow;

import static java.util.Objects.requireNonNull;

import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Flow;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The buffer between a producer and a subscriber. Whichever thread finds work does the signals. */
final class BufferedSubscription<T> implements Flow.Subscription, BoundedPublisher.Outlet<T> {
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition room = lock.newCondition();
  private final Queue<T> buffer = new ArrayDeque<>();
  private final List<Runnable> cancelActions = new ArrayList<>();
  private int capacity;

  /** Null once cancelled or ended, which lets the subscriber be collected. */
  private Flow.@Nullable Subscriber<? super T> subscriber;

  /** The thread inside the subscriber, if any. Others leave their work to it. */
  private @Nullable Thread signalling;

  private long demand;
  private boolean ended;
  private boolean cancelled;
  private @Nullable Throwable failure;

  BufferedSubscription(Flow.Subscriber<? super T> subscriber, int capacity) {
    this.subscriber = subscriber;
    this.capacity = capacity;
  }

  void begin() {
    Flow.Subscriber<? super T> target = requireNonNull(subscriber);
    locked(() -> signalling = Thread.currentThread());
    signal(() -> target.onSubscribe(this));
    locked(() -> signalling = null);
    drain();
  }

  boolean isCancelled() {
    lock.lock();
    try {
      return cancelled;
    } finally {
      lock.unlock();
    }
  }

  @Override
  public void emit(T item) {
    lock.lock();
    try {
      // A thread inside onNext would wait for itself.
      while (buffer.size() >= capacity && !cancelled && !isSignalling()) {
        room.awaitUninterruptibly();
      }
      if (cancelled) {
        throw new CancellationException("the subscriber cancelled");
      }
      if (ended) {
        throw new IllegalStateException("the publisher has ended");
      }
      buffer.add(item);
    } finally {
      lock.unlock();
    }
    drain();
  }

  @Override
  public void stopWaiting() {
    locked(
        () -> {
          capacity = Integer.MAX_VALUE;
          room.signalAll();
        });
  }

  @Override
  public void complete() {
    end(null);
  }

  @Override
  public void fail(Throwable failure) {
    end(failure);
  }

  @Override
  public void onCancel(Runnable action) {
    lock.lock();
    try {
      if (!cancelled) {
        cancelActions.add(action);
        return;
      }
    } finally {
      lock.unlock();
    }
    action.run();
  }

  @Override
  public void request(long n) {
    if (n > 0) {
      locked(() -> demand = demand + n < 0 ? Long.MAX_VALUE : demand + n);
    } else {
      stopProducer(new IllegalArgumentException("non-positive request of " + n + " (rule 3.9)"));
    }
    drain();
  }

  @Override
  public void cancel() {
    stopProducer(null);
  }

  private void stopProducer(@Nullable Throwable complaint) {
    List<Runnable> actions;
    lock.lock();
    try {
      cancelled = true;
      ended = true;
      failure = complaint;
      if (complaint == null) {
        subscriber = null;
      }
      buffer.clear();
      actions = List.copyOf(cancelActions);
      cancelActions.clear();
      room.signalAll();
    } finally {
      lock.unlock();
    }
    for (Runnable action : actions) {
      try {
        action.run();
      } catch (RuntimeException e) {
        warn("A cancellation action failed", e);
      }
    }
  }

  private void end(@Nullable Throwable cause) {
    locked(
        () -> {
          if (!ended) {
            ended = true;
            failure = cause;
            cancelActions.clear();
          }
        });
    drain();
  }

  private void drain() {
    for (Runnable next = nextSignal(false); next != null; next = nextSignal(true)) {
      signal(next);
    }
  }

  private @Nullable Runnable nextSignal(boolean hasTurn) {
    lock.lock();
    try {
      if (!hasTurn && signalling != null) {
        return null;
      }
      Runnable next = takeSignal();
      signalling = next == null ? null : Thread.currentThread();
      return next;
    } finally {
      lock.unlock();
    }
  }

  private @Nullable Runnable takeSignal() {
    Flow.Subscriber<? super T> target = subscriber;
    if (target == null) {
      return null;
    }
    if (demand > 0 && !buffer.isEmpty()) {
      demand--;
      T item = buffer.remove();
      room.signal();
      return () -> target.onNext(item);
    }
    if (ended && buffer.isEmpty()) {
      subscriber = null;
      Throwable cause = failure;
      return cause == null ? target::onComplete : () -> target.onError(cause);
    }
    return null;
  }

  private void signal(Runnable signal) {
    try {
      signal.run();
    } catch (RuntimeException | Error e) {
      warn("A subscriber threw, which cancels its subscription (rule 2.13)", e);
      cancel();
    }
  }

  private boolean isSignalling() {
    return Thread.currentThread().equals(signalling);
  }

  private void locked(Runnable change) {
    lock.lock();
    try {
      change.run();
    } finally {
      lock.unlock();
    }
  }

  private static void warn(String message, Throwable cause) {
    System.getLogger(BoundedPublisher.class.getName()).log(Level.WARNING, message, cause);
  }
}
