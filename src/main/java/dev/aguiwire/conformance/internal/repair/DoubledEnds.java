package dev.aguiwire.conformance.internal.repair;

import static dev.aguiwire.internal.Text.quote;

import dev.aguiwire.conformance.Repair;
import dev.aguiwire.event.EventType;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.stream.internal.account.Item;
import dev.aguiwire.stream.internal.account.Move;
import dev.aguiwire.stream.internal.account.OpenItems;
import java.util.HashMap;
import java.util.Map;

/** Drops the end of an item that has ended already, or that chunks opened and so need not end. */
final class DoubledEnds implements Stage {
  private final RepairPlan plan;
  private final Stage next;
  private OpenItems open;

  /** What each ended item's end said, beyond which item it was. */
  private Map<String, JsonObject> ended = new HashMap<>();

  DoubledEnds(RepairPlan plan, Stage next) {
    this.plan = plan;
    this.next = next;
    this.open = new OpenItems(plan.limits());
  }

  @Override
  public void accept(StagedEvent entry) {
    Move move = Move.ofJson(entry.json());
    Item item = move == null ? null : open.find(move);
    if (move == null) {
      if (entry.is(EventType.RUN_STARTED)) {
        open = new OpenItems(plan.limits());
        ended = new HashMap<>();
      }
    } else if (move.action() == Move.Action.OPEN) {
      open.open(move);
    } else if (move.action() == Move.Action.CONTINUE) {
      ended.putIfAbsent(keyOf(move), JsonObject.EMPTY);
    } else if (item != null) {
      open.close(item);
      ended.put(keyOf(move), payload(entry, move));
    } else if (ended.containsKey(keyOf(move)) && !isLateFailure(entry, move)) {
      drop(entry, move);
      return;
    }
    next.accept(entry);
  }

  /** Dropping a SUBAGENT_ERROR that follows SUBAGENT_FINISHED would turn a failure into success. */
  private boolean isLateFailure(StagedEvent entry, Move move) {
    return entry.is(EventType.SUBAGENT_ERROR)
        && !ended.getOrDefault(keyOf(move), JsonObject.EMPTY).has("message");
  }

  private void drop(StagedEvent entry, Move move) {
    JsonObject payload = payload(entry, move);
    String what = entry.type() + " for " + quote(move.id()) + ", which needs no second end";
    if (payload.isEmpty() || payload.equals(ended.get(keyOf(move)))) {
      plan.listener().changed(Repair.DROP_DOUBLED_END, entry, "dropped " + what);
    } else {
      plan.listener().changed(Repair.DROP_DOUBLED_END, entry, "wrapped in RAW the " + what);
      next.accept(entry.asRaw());
    }
  }

  private static String keyOf(Move move) {
    return move.kind() + " " + move.key();
  }

  private static JsonObject payload(StagedEvent end, Move move) {
    JsonObject rest =
        end.json()
            .without("type")
            .without(move.kind().idMember())
            .without("subagentRunId")
            .without("timestamp")
            .without("rawEvent");
    return rest.isEmpty() ? JsonObject.EMPTY : rest;
  }
}
