package dev.aguiwire.host.internal.log;

import dev.aguiwire.internal.Text;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The threads that were dropped for room, so that their next runs can say so. Only the latest are
 * remembered, by a digest, since ids may be long. Not thread-safe.
 */
final class DroppedThreads {
  private static final int MOST = 16_384;

  private final Map<Long, Instant> expiries = new LinkedHashMap<>();

  /** Warns of a thread, and remembers it until it would have expired anyway. */
  void add(ThreadKey thread, Instant expiry) {
    expiries.put(Digests.prefix(Digests.of(thread)), expiry);
    if (expiries.size() > MOST) {
      expiries.remove(expiries.keySet().iterator().next());
    }
    LogWarnings.warn(
        "dropped thread "
            + Text.quote(thread.threadId())
            + " of "
            + Text.quote(thread.principal())
            + " to make room; give RunLog.inMemory more bytes, or use RunLog.postgres");
  }

  /** Forgets a thread, and returns whether it would still be there had it not been dropped. */
  boolean remove(ThreadKey thread, Instant now) {
    Instant expiry =
        expiries.isEmpty() ? null : expiries.remove(Digests.prefix(Digests.of(thread)));
    return expiry != null && !expiry.isBefore(now);
  }
}
