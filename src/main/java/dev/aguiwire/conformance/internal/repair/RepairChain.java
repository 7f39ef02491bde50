package dev.aguiwire.conformance.internal.repair;

import dev.aguiwire.conformance.Repair;

/** The order of the stages: shapes first, so that the rest can read an event's ids. */
public final class RepairChain {
  private RepairChain() {}

  /** Returns the first stage of a chain that makes the plan's repairs and ends in {@code out}. */
  public static Stage before(Stage out, RepairPlan plan) {
    // Twice, because where events stay behind a run's end, an added end makes theirs a double.
    Stage stage = endings(endings(out, plan), plan);
    if (plan.has(Repair.MOVE_EARLY_EVENTS)) {
      stage = new EarlyEvents(plan, stage);
    }
    if (plan.has(Repair.ALIGN_RUN_IDS)) {
      stage = new RunIds(plan, stage);
    }
    return new ShapeFixes(plan, stage);
  }

  private static Stage endings(Stage out, RepairPlan plan) {
    Stage stage = new RunEndings(plan, plan.has(Repair.CLOSE_OPEN) ? new LeftOpen(plan, out) : out);
    return plan.has(Repair.DROP_DOUBLED_END) ? new DoubledEnds(plan, stage) : stage;
  }
}
