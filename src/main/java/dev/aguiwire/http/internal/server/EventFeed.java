package dev.aguiwire.http.internal.server;

import dev.aguiwire.event.Event;
import org.jspecify.annotations.Nullable;

/** The events for one response. Its methods are called one at a time, and wait for no event. */
public interface EventFeed {

  /** An event and its SSE id, if it has one. */
  record Item(Event event, @Nullable String id) {}

  /** Takes, before the first poll, an action to run whenever a poll may have something new. */
  void onAvailable(Runnable wake);

  /** Returns the next event, or null if there is none yet or the feed is done. */
  @Nullable Item poll();

  boolean isDone();

  /** Says that the response has ended, or that its client has gone. */
  void close();
}
