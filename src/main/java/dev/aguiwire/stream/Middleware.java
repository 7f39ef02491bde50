package dev.aguiwire.stream;

import dev.aguiwire.event.Event;
import dev.aguiwire.json.JsonValue;

/**
 * A stage that may pass on, change, drop, add or hold back events.
 *
 * <p>In a {@link Pipeline} it runs after retired shapes are translated and before anything is
 * stripped or expanded, so it sees unknown events and members, and chunks as well as explicit
 * events, unless it is {@linkplain Pipeline#withMiddlewareAfterExpansion placed later}. What it
 * passes on is checked like anything else. An instance serves one stream and is called by one
 * thread at a time.
 */
@FunctionalInterface
public interface Middleware {
  /** Handles an event. Nothing goes on unless it is given to {@code next}. */
  void onEvent(Event event, Downstream next);

  /**
   * Handles JSON that is no well-formed event. By default it goes on unchanged, and the stream is
   * rejected.
   */
  default void onMalformed(JsonValue json, Downstream next) {
    next.accept(json);
  }

  /**
   * Whether to pass over a frame that is not JSON, such as {@code [DONE]}, and not reject the
   * stream.
   */
  default boolean dropsUnreadable(String frame) {
    return false;
  }

  /** Passes on what is still held back, at the end of the stream. */
  default void onEnd(Downstream next) {}

  /** The stages after a middleware. */
  interface Downstream {
    /** Passes on an event. */
    void accept(Event event);

    /** Passes on an event as JSON, well formed or not. */
    void accept(JsonValue json);
  }
}
