package dev.aguiwire.http.internal.server;

import dev.aguiwire.event.Event;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The events for one response, taken by the thread that writes it. */
public interface EventFeed extends AutoCloseable {

  /** An event and its SSE id, if it has one. */
  record Item(Event event, @Nullable String id) {}

  /** Returns the next event, or null if none comes in time or the feed is done. */
  @Nullable Item poll(Duration timeout) throws InterruptedException;

  boolean isDone();

  /** Says that the response has ended, or that its client has gone. */
  @Override
  void close();
}
