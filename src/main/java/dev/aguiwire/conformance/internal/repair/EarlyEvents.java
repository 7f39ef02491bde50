package dev.aguiwire.conformance.internal.repair;

import dev.aguiwire.conformance.Repair;
import dev.aguiwire.event.EventType;
import java.util.ArrayList;
import java.util.List;

/** Moves events that come before the first RUN_STARTED to just after it. */
final class EarlyEvents implements Stage {
  private final RepairPlan plan;
  private final Stage next;
  private final List<StagedEvent> held = new ArrayList<>();
  private boolean opened;

  EarlyEvents(RepairPlan plan, Stage next) {
    this.plan = plan;
    this.next = next;
  }

  @Override
  public void accept(StagedEvent entry) {
    if (opened || (held.isEmpty() && !entry.isKnown())) {
      next.accept(entry);
    } else if (entry.is(EventType.RUN_STARTED)) {
      next.accept(entry);
      for (StagedEvent early : held) {
        String type = early.isKnown() ? early.type() : "an unknown event";
        plan.listener()
            .changed(Repair.MOVE_EARLY_EVENTS, early, "moved " + type + " after RUN_STARTED");
      }
      release();
    } else if (entry.is(EventType.RUN_FINISHED) || entry.is(EventType.RUN_ERROR)) {
      release();
      next.accept(entry);
    } else {
      plan.requireRoom(held);
      held.add(entry);
    }
  }

  @Override
  public void end() {
    release();
  }

  private void release() {
    opened = true;
    held.forEach(next::accept);
    held.clear();
  }
}
