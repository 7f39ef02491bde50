package dev.aguiwire.run.internal.writer;

import dev.aguiwire.run.EventSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Events on their way to the sink.
 *
 * <p>They are queued under the run's lock and delivered outside it, so a slow client never keeps a
 * run from being cancelled. Each writing call waits for its own delivery, which bounds the queue.
 */
public final class Outbox {

  /** One call of the sink. */
  interface Delivery {
    void to(EventSink sink) throws IOException;
  }

  private final Queue<Runnable> queue = new ConcurrentLinkedQueue<>();
  private final ReentrantLock delivering = new ReentrantLock();
  private final EventSink sink;
  private final Runnable onClientGone;
  private boolean clientGone;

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

  /** Delivers everything queued so far, waiting for its turn. */
  public void flush() {
    if (!delivering.isHeldByCurrentThread()) {
      delivering.lock();
      drainAndUnlock();
      flushUnlessBusy();
    }
  }

  /** Delivers what is queued, or leaves it to the thread that is delivering now. */
  void flushUnlessBusy() {
    while (!queue.isEmpty() && !delivering.isHeldByCurrentThread() && delivering.tryLock()) {
      drainAndUnlock();
    }
  }

  private void drainAndUnlock() {
    try {
      for (Runnable next = queue.poll(); next != null; next = queue.poll()) {
        next.run();
      }
    } finally {
      delivering.unlock();
    }
  }

  private boolean deliver(Delivery delivery) {
    // A pending interrupt would close an NIO channel before the last events are through.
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
