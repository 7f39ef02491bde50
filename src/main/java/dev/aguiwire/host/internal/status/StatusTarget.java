package dev.aguiwire.host.internal.status;

import dev.aguiwire.host.RunStatus;
import java.time.Instant;

/** A status board, as the streams that it tracks see it. */
public interface StatusTarget {
  Instant now();

  long newSlot();

  /** Changes what pollers see, and returns it. */
  RunStatus show(long slot, StatusFields fields);

  /** Tells the listeners. */
  void publish(RunStatus status);
}
