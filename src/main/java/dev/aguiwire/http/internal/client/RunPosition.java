package dev.aguiwire.http.internal.client;

import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;

/**
 * A place in a hosted run.
 *
 * @param thread the run's thread, empty while the host has not yet named it
 * @param run the run
 * @param after the sequence number of the last event received, or 0
 */
public record RunPosition(ThreadId thread, RunId run, long after) {}
