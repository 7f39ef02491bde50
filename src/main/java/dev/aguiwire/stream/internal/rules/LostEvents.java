package dev.aguiwire.stream.internal.rules;

import dev.aguiwire.event.EventType;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Events that were reported as unreadable or malformed and so never reached the order rules. Each
 * explains one later breach that it would have prevented.
 */
final class LostEvents {
  private final Map<String, Integer> countByType = new HashMap<>();
  private int ofUnknownType;
  private boolean lastWasUnknown;

  void add(@Nullable EventType type) {
    lastWasUnknown = type == null;
    if (type == null) {
      ofUnknownType++;
    } else {
      countByType.merge(family(type), 1, Integer::sum);
    }
  }

  /** Forgets them all: what was lost before a run explains nothing in it. */
  void clear() {
    countByType.clear();
    ofUnknownType = 0;
  }

  /** Notes that an event got through. */
  void arrived() {
    lastWasUnknown = false;
  }

  /** Whether an event of this type may have been lost. If so, it explains nothing further. */
  boolean explain(EventType missing) {
    if (take(missing)) {
      return true;
    }
    if (ofUnknownType == 0) {
      return false;
    }
    ofUnknownType--;
    return true;
  }

  /** Whether the stream's terminal event may have been lost. */
  boolean explainTruncation() {
    return lastWasUnknown || take(EventType.RUN_FINISHED);
  }

  private boolean take(EventType type) {
    int count = countByType.getOrDefault(family(type), 0);
    if (count > 0) {
      countByType.put(family(type), count - 1);
    }
    return count > 0;
  }

  /** Events that end the same thing stand in for each other. */
  private static String family(EventType type) {
    if (type.equals(EventType.RUN_ERROR)) {
      return EventType.RUN_FINISHED.value();
    }
    return (type.equals(EventType.SUBAGENT_ERROR) ? EventType.SUBAGENT_FINISHED : type).value();
  }
}
