package dev.aguiwire.host;

import dev.aguiwire.event.Event;
import org.jspecify.annotations.Nullable;

/**
 * An event with its place in its run's log. Instances come from a {@link Follower}, and are
 * immutable.
 */
public final class LoggedEvent {
  private final long sequence;
  private final Event event;

  LoggedEvent(long sequence, Event event) {
    this.sequence = sequence;
    this.event = event;
  }

  /**
   * Returns the event's number, which starts at 1 in each run and rises. It is 0 for an event of
   * {@link AgentHost#connect} that has no place in the log.
   */
  public long sequence() {
    return sequence;
  }

  /** Returns the event. */
  public Event event() {
    return event;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LoggedEvent that
        && sequence == that.sequence
        && event.equals(that.event);
  }

  @Override
  public int hashCode() {
    return 31 * Long.hashCode(sequence) + event.hashCode();
  }

  @Override
  public String toString() {
    return sequence + ": " + event;
  }
}
