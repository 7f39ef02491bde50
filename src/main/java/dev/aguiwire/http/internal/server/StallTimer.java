package dev.aguiwire.http.internal.server;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.aguiwire.internal.flow.Threads;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Times the reads and writes of one exchange, without setting a timer for each.
 *
 * <p>A wait is added up over several looks. A look that comes late means that this process was
 * paused or starved, which is not the client's doing, so it counts for a quarter of the limit at
 * most.
 */
final class StallTimer {
  private static final int LOOKS = 8;

  private final long limit;
  private final long interval;
  private final LongSupplier nanoTime;
  private final Runnable onStall;
  private @Nullable Future<?> alarm;
  private long countedUntil;
  private long left;
  private boolean waiting;
  private boolean fixed;

  StallTimer(Duration limit, LongSupplier nanoTime, Runnable onStall) {
    this.limit = NANOSECONDS.convert(limit);
    this.interval = Math.max(1, this.limit / LOOKS);
    this.nanoTime = nanoTime;
    this.onStall = onStall;
  }

  synchronized void begin() {
    if (!fixed) {
      waiting = true;
      left = limit;
      countedUntil = nanoTime.getAsLong();
      if (alarm == null) {
        alarm = Threads.schedule(interval, this::look);
      }
    }
  }

  synchronized void end() {
    if (!fixed) {
      waiting = false;
    }
  }

  /** Counts all that follows as one wait, whatever progress the client makes. */
  synchronized void limitRest() {
    begin();
    fixed = true;
  }

  synchronized void stop() {
    fixed = true;
    waiting = false;
    if (alarm != null) {
      alarm.cancel(false);
    }
  }

  private synchronized void look() {
    alarm = null;
    if (!waiting) {
      return;
    }
    long now = nanoTime.getAsLong();
    left -= Math.min(now - countedUntil, 2 * interval);
    countedUntil = now;
    if (left > 0) {
      alarm = Threads.schedule(Math.min(left, interval), this::look);
    } else {
      onStall.run();
    }
  }
}
