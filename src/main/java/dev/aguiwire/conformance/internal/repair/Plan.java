package dev.aguiwire.conformance.internal.repair;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.json.JsonObject;
import java.util.Collection;
import java.util.Set;

/**
 * Which repairs to make in one stream, and whom to tell.
 *
 * @param request the request that the stream answers; empty if it is not known
 */
public record Plan(Set<Mend> chosen, JsonObject request, Limits limits, Log log) {

  /** Hears of each change. */
  @FunctionalInterface
  public interface Log {
    void changed(Mend mend, Entry entry, String description);
  }

  public boolean has(Mend mend) {
    return chosen.contains(mend);
  }

  /** Throws if a stage holds as many events or items as it may. */
  void requireRoom(Collection<?> held) {
    if (held.size() >= limits.maxOpenItems()) {
      throw limits.exceeded(Limit.OPEN_ITEMS);
    }
  }
}
