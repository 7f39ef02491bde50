package dev.aguiwire.conformance.internal.repair;

import dev.aguiwire.conformance.Repair;
import dev.aguiwire.event.EventType;
import dev.aguiwire.json.JsonObject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Drops the end of an item that has ended already, or that chunks opened and so need not end. */
final class DoubledEnds implements Stage {
  private final RepairPlan plan;
  private final Stage next;
  private Set<Item> open = new HashSet<>();

  /** What each ended item's end said, beyond which item it was. */
  private Map<Item, JsonObject> ended = new HashMap<>();

  DoubledEnds(RepairPlan plan, Stage next) {
    this.plan = plan;
    this.next = next;
  }

  @Override
  public void accept(StagedEvent entry) {
    Item item = Item.of(entry);
    if (item == null) {
      if (entry.is(EventType.RUN_STARTED)) {
        open = new HashSet<>();
        ended = new HashMap<>();
      }
    } else if (item.isOpenedBy(entry)) {
      plan.requireRoom(open);
      open.add(item);
    } else if (!item.isClosedBy(entry)) {
      ended.putIfAbsent(item, JsonObject.EMPTY);
    } else if (open.remove(item)) {
      ended.put(item, payload(entry, item));
    } else if (ended.containsKey(item) && !isLateFailure(entry, item)) {
      drop(entry, item);
      return;
    }
    next.accept(entry);
  }

  @Override
  public void end() {
    next.end();
  }

  /** Dropping a SUBAGENT_ERROR that follows SUBAGENT_FINISHED would turn a failure into success. */
  private boolean isLateFailure(StagedEvent entry, Item item) {
    return entry.is(EventType.SUBAGENT_ERROR)
        && !ended.getOrDefault(item, JsonObject.EMPTY).has("message");
  }

  private void drop(StagedEvent entry, Item item) {
    JsonObject payload = payload(entry, item);
    String what = entry.type() + " for " + item + ", which needs no second end";
    if (payload.isEmpty() || payload.equals(ended.get(item))) {
      plan.listener().changed(Repair.DROP_DOUBLED_END, entry, "dropped " + what);
    } else {
      plan.listener().changed(Repair.DROP_DOUBLED_END, entry, "wrapped in RAW the " + what);
      next.accept(entry.asRaw());
    }
  }

  private static JsonObject payload(StagedEvent end, Item item) {
    JsonObject rest =
        end.json()
            .without("type")
            .without(item.kind().idMember)
            .without("subagentRunId")
            .without("timestamp")
            .without("rawEvent");
    return rest.isEmpty() ? JsonObject.EMPTY : rest;
  }
}
