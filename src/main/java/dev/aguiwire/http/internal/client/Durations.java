package dev.aguiwire.http.internal.client;

import java.time.Duration;

/** Checks and words time-outs. */
public final class Durations {
  private Durations() {}

  /** Returns the duration, having refused zero and less. */
  public static Duration requirePositive(Duration duration, String what) {
    if (duration.isZero() || duration.isNegative()) {
      throw new IllegalArgumentException(what + " must be positive but was " + describe(duration));
    }
    return duration;
  }

  /** Returns the duration in seconds, or else in milliseconds. */
  public static String describe(Duration duration) {
    return duration.toNanosPart() == 0 ? duration.toSeconds() + " s" : duration.toMillis() + " ms";
  }
}
