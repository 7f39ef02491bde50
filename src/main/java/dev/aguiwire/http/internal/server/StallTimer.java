package dev.aguiwire.http.internal.server;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.aguiwire.internal.flow.Threads;
import java.time.Duration;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Times the reads and writes of one exchange, without setting a timer for each. */
final class StallTimer {
  private final long limit;
  private final Runnable onStall;
  private @Nullable Future<?> alarm;
  private long since;
  private boolean waiting;
  private boolean fixed;

  StallTimer(Duration limit, Runnable onStall) {
    this.limit = NANOSECONDS.convert(limit);
    this.onStall = onStall;
  }

  synchronized void begin() {
    if (!fixed) {
      waiting = true;
      since = System.nanoTime();
      if (alarm == null) {
        alarm = Threads.schedule(limit, this::check);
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

  private synchronized void check() {
    long left = limit - (System.nanoTime() - since);
    alarm = waiting && left > 0 ? Threads.schedule(left, this::check) : null;
    if (waiting && left <= 0) {
      onStall.run();
    }
  }
}
