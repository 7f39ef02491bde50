package dev.aguiwire.host;

import dev.aguiwire.event.Event;

/**
 * An event with its place in its run's log.
 *
 * @param sequence its number, which starts at 1 in each run and rises
 * @param event the event
 */
public record LoggedEvent(long sequence, Event event) {}
