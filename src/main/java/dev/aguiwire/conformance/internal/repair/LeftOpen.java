package dev.aguiwire.conformance.internal.repair;

import dev.aguiwire.conformance.Repair;
import dev.aguiwire.event.EventType;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Ends what is still open at RUN_FINISHED, or when it is started again. A run that just stops is
 * left as it is, since only its producer may say that it finished.
 */
final class LeftOpen implements Stage {
  private final RepairPlan plan;
  private final Stage next;

  /** Each open item with its subagent, in the order in which they opened. */
  private Map<Item, @Nullable String> open = new LinkedHashMap<>();

  LeftOpen(RepairPlan plan, Stage next) {
    this.plan = plan;
    this.next = next;
  }

  @Override
  public void accept(StagedEvent entry) {
    Item item = Item.of(entry);
    if (item != null && item.isOpenedBy(entry)) {
      if (open.containsKey(item) && item.kind() != Item.Kind.SUBAGENT) {
        close(item, entry);
      }
      plan.requireRoom(open.keySet());
      open.put(item, entry.text("subagentRunId"));
    } else if (item != null && item.isClosedBy(entry)) {
      open.remove(item);
    } else if (entry.is(EventType.RUN_FINISHED)) {
      List<Item> items = new ArrayList<>(open.keySet());
      for (int i = items.size() - 1; i >= 0; i--) {
        close(items.get(i), entry);
      }
    } else if (entry.is(EventType.RUN_STARTED) || entry.is(EventType.RUN_ERROR)) {
      open = new LinkedHashMap<>();
    }
    next.accept(entry);
  }

  @Override
  public void end() {
    next.end();
  }

  private void close(Item item, StagedEvent cause) {
    JsonObject end = item.end(open.remove(item));
    StagedEvent added =
        cause.with(item.kind() == Item.Kind.SUBAGENT ? unfinished(end, cause) : end);
    String description = "added " + added.type() + " for " + item + " before " + cause.type();
    plan.listener().changed(Repair.CLOSE_OPEN, cause, description);
    next.accept(added);
  }

  /** A subagent that never said it finished is not made a success. */
  private static JsonObject unfinished(JsonObject end, StagedEvent finish) {
    if (finish.json().get("outcome") instanceof JsonObject outcome
        && JsonString.of("interrupt").equals(outcome.get("type"))) {
      return end.with("outcome", JsonObject.EMPTY.with("type", "suspended"));
    }
    return end.with("type", "SUBAGENT_ERROR")
        .with("message", "The run ended before the subagent did.");
  }
}
