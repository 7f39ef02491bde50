package dev.aguiwire.http.internal.client;

import java.net.URI;
import java.time.Duration;
import java.util.List;

/**
 * Where, and for how long, a broken stream is rejoined.
 *
 * @param endpoints the URLs that serve the same runs, the one first called at index 0
 * @param patience how long attempts may go on with nothing to show
 */
public record RejoinPolicy(List<URI> endpoints, Duration patience) {}
