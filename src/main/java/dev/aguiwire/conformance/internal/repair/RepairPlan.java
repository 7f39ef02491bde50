package dev.aguiwire.conformance.internal.repair;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.conformance.Repair;
import dev.aguiwire.json.JsonObject;
import java.util.Collection;
import java.util.Set;

/**
 * Which repairs to make in one stream, and whom to tell.
 *
 * @param request the request that the stream answers; empty if it is not known
 */
public record RepairPlan(Set<Repair> chosen, JsonObject request, Limits limits, Listener listener) {

  /** Hears of each change. */
  @FunctionalInterface
  public interface Listener {
    void changed(Repair repair, StagedEvent entry, String description);

    /** Hears of a change that was not made, because it would do harm. */
    default void withheld(String description) {}
  }

  public boolean has(Repair repair) {
    return chosen.contains(repair);
  }

  RepairPlan withListener(Listener other) {
    return new RepairPlan(chosen, request, limits, other);
  }

  RepairPlan withRepairs(Set<Repair> repairs) {
    return new RepairPlan(repairs, request, limits, listener);
  }

  /** Throws if a stage holds as many events or items as it may. */
  void requireRoom(Collection<?> held) {
    if (held.size() >= limits.maxOpenItems()) {
      throw limits.exceeded(Limit.OPEN_ITEMS);
    }
  }
}
