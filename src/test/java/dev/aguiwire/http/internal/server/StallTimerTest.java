package dev.aguiwire.http.internal.server;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntToLongFunction;
import org.junit.jupiter.api.Test;

class StallTimerTest {
  private static final long MILLI = MILLISECONDS.toNanos(1);

  /** Returns the look at which a wait of 8 ms is a stall, given the time of each. */
  private static int lookThatStalls(IntToLongFunction timeOfLook) throws Exception {
    AtomicInteger look = new AtomicInteger(-1);
    CompletableFuture<Integer> stalled = new CompletableFuture<>();
    new StallTimer(
            Duration.ofMillis(8),
            () -> timeOfLook.applyAsLong(look.incrementAndGet()),
            () -> stalled.complete(look.get()))
        .begin();
    return stalled.get(30, SECONDS);
  }

  @Test
  void aWaitIsAStallAtTheLimit() throws Exception {
    assertThat(lookThatStalls(look -> look * MILLI)).isEqualTo(8);
  }

  @Test
  void aPauseOfTheServerCountsForAQuarterOfTheLimit() throws Exception {
    assertThat(lookThatStalls(look -> look == 0 ? 0 : HOURS.toNanos(1) + look * MILLI))
        .isEqualTo(7);
  }
}
