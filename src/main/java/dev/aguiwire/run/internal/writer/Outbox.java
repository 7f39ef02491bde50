package dev.aguiwire.run.internal.writer;

import dev.aguiwire.internal.flow.BoundedPublisher;
import dev.aguiwire.run.EventSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Events on their way to the sink.
 *
 * <p>They are queued under the run's lock and delivered outside it, so a slow client never keeps a
 * run from being cancelled. Each writing call waits for its own delivery, which bounds the queue.
 */
public final class Outbox {

  /** How long a thread that cancels a run waits for the sink to take the last events. */
  private static final long PATIENCE_MILLIS = 1000;

  /** One call of the sink. */
  interface Delivery {
    void to(EventSink sink) throws IOException;
  }

  private final Queue<Runnable> queue = new ConcurrentLinkedQueue<>();
  private final ReentrantLock delivering = new ReentrantLock();
  private final EventSink sink;
  private final Runnable onClientGone;
  private boolean clientGone;
  private volatile @Nullable Thread inSink;

  Outbox(EventSink sink, Runnable onClientGone) {
    this.sink = sink;
    this.onClientGone = onClientGone;
  }

  public void add(Delivery delivery) {
    queue.add(
        () -> {
          if (!clientGone && !deliver(delivery)) {
            clientGone = true;
            onClientGone.run();
          }
        });
  }

  void addClose() {
    queue.add(() -> deliver(EventSink::close));
  }

  /** Queues an action that runs between two calls of the sink, whether or not a client is left. */
  void afterwards(Runnable action) {
    queue.add(action);
  }

  /**
   * Delivers everything queued so far. It waits for its turn, unless a cancellation interrupts it.
   */
  void flush(BooleanSupplier cancelled) {
    if (!delivering.isHeldByCurrentThread() && (delivering.tryLock() || awaitTurn(cancelled))) {
      drainAndUnlock();
    }
    flushUnlessBusy();
  }

  /** Delivers what is queued on a thread of its own, and waits only a little for that. */
  void flushElsewhere() {
    if (queue.isEmpty()) {
      return;
    }
    var flushed = new CountDownLatch(1);
    BoundedPublisher.newThread("agui-cancel")
        .execute(
            () -> {
              flush(() -> false);
              flushed.countDown();
            });
    boolean interrupted = Thread.interrupted();
    try {
      if (!flushed.await(PATIENCE_MILLIS, TimeUnit.MILLISECONDS)) {
        Diagnostics.warn("The client of a cancelled run is slow to take its last events");
      }
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  boolean isBusy() {
    return delivering.isLocked();
  }

  /** An interrupt inside the sink would close an NIO channel before the last events are through. */
  synchronized void interruptUnlessInSink(AgentThread agent) {
    if (!agent.is(inSink)) {
      agent.interrupt();
    }
  }

  private boolean awaitTurn(BooleanSupplier cancelled) {
    boolean interrupted = false;
    try {
      while (!cancelled.getAsBoolean()) {
        try {
          delivering.lockInterruptibly();
          return true;
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      return false;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Delivers what is queued, or leaves it to the thread that is delivering now. */
  void flushUnlessBusy() {
    while (!queue.isEmpty() && !delivering.isHeldByCurrentThread() && delivering.tryLock()) {
      drainAndUnlock();
    }
  }

  private void drainAndUnlock() {
    synchronized (this) {
      inSink = Thread.currentThread();
    }
    try {
      for (Runnable next = queue.poll(); next != null; next = queue.poll()) {
        next.run();
      }
    } finally {
      inSink = null;
      delivering.unlock();
    }
  }

  private boolean deliver(Delivery delivery) {
    // A pending interrupt would do the same harm as one that comes meanwhile.
    boolean interrupted = Thread.interrupted();
    try {
      delivery.to(sink);
      return true;
    } catch (IOException | UncheckedIOException | CancellationException e) {
      Diagnostics.debug("The client went away", e);
      return false;
    } catch (RuntimeException | Error e) {
      Diagnostics.warn("The run's sink failed, so the run is cancelled", e);
      return false;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
