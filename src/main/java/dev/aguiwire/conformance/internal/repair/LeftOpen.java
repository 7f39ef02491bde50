package dev.aguiwire.conformance.internal.repair;

import static dev.aguiwire.internal.Text.quote;

import dev.aguiwire.conformance.Repair;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventType;
import dev.aguiwire.event.SubagentFinishedEvent;
import dev.aguiwire.event.SubagentFinishedSuspendedOutcome;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.stream.internal.account.Item;
import dev.aguiwire.stream.internal.account.ItemKind;
import dev.aguiwire.stream.internal.account.Move;
import dev.aguiwire.stream.internal.account.OpenItems;
import java.util.List;

/**
 * Ends what is still open at RUN_FINISHED, or when it is started again. A run that just stops is
 * left as it is, since only its producer may say that it finished.
 */
final class LeftOpen implements Stage {
  private final RepairPlan plan;
  private final Stage next;

  private OpenItems open;

  LeftOpen(RepairPlan plan, Stage next) {
    this.plan = plan;
    this.next = next;
    this.open = new OpenItems(plan.limits());
  }

  @Override
  public void accept(StagedEvent entry) {
    Move move = Move.ofJson(entry.json());
    Item item = move == null ? null : open.find(move);
    if (move != null && move.action() == Move.Action.OPEN) {
      if (item != null && move.kind() != ItemKind.SUBAGENT) {
        close(item, entry);
      }
      if (item == null || move.kind() != ItemKind.SUBAGENT) {
        open.open(move);
      }
    } else if (item != null) {
      open.close(item);
    } else if (entry.is(EventType.RUN_FINISHED)) {
      List<Item> items = open.unclosed();
      for (int i = items.size() - 1; i >= 0; i--) {
        close(items.get(i), entry);
      }
    } else if (entry.is(EventType.RUN_STARTED) || entry.is(EventType.RUN_ERROR)) {
      open = new OpenItems(plan.limits());
    }
    next.accept(entry);
  }

  private void close(Item item, StagedEvent cause) {
    open.close(item);
    Move opening = item.opening();
    Event end =
        opening.kind() == ItemKind.SUBAGENT && isInterrupted(cause)
            ? SubagentFinishedEvent.of(opening.id())
                .withOutcome(SubagentFinishedSuspendedOutcome.of())
            : opening.kind().closing(opening.id(), opening.tag());
    StagedEvent added = cause.with((JsonObject) Unbinder.toJson(end));
    String description =
        "added " + added.type() + " for " + quote(opening.id()) + " before " + cause.type();
    plan.listener().changed(Repair.CLOSE_OPEN, cause, description);
    next.accept(added);
  }

  private static boolean isInterrupted(StagedEvent finish) {
    return finish.json().get("outcome") instanceof JsonObject outcome
        && JsonString.of("interrupt").equals(outcome.get("type"));
  }
}
