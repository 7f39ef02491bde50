package dev.aguiwire.conformance.internal.repair;

import dev.aguiwire.conformance.Repair;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BiFunction;

/** The order of the stages: shapes first, so that the rest can read an event's ids. */
final class RepairChain implements Stage {
  private final Deque<Stage> stages = new ArrayDeque<>();
  private final RepairPlan plan;

  /** A chain that makes the plan's repairs and ends in {@code out}. It is built from its end. */
  RepairChain(RepairPlan plan, Stage out) {
    this.plan = plan;
    stages.push(out);
    // Twice, because where events stay behind a run's end, an added end makes theirs a double.
    for (int pass = 0; pass < 2; pass++) {
      prepend(plan.has(Repair.CLOSE_OPEN), LeftOpen::new);
      prepend(true, RunEndings::new);
      prepend(plan.has(Repair.DROP_DOUBLED_END), DoubledEnds::new);
    }
    prepend(plan.has(Repair.MOVE_EARLY_EVENTS), EarlyEvents::new);
    prepend(plan.has(Repair.ALIGN_RUN_IDS), RunIds::new);
    prepend(true, ShapeFixes::new);
  }

  private void prepend(boolean wanted, BiFunction<RepairPlan, Stage, Stage> stage) {
    if (wanted) {
      stages.push(stage.apply(plan, stages.element()));
    }
  }

  @Override
  public void accept(StagedEvent entry) {
    stages.element().accept(entry);
  }

  @Override
  public void end() {
    stages.forEach(Stage::end);
  }
}
