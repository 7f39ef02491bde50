package dev.aguiwire.conformance.internal.repair;

/** The order of the stages: shapes first, so that the rest can read an event's ids. */
public final class Stages {
  private Stages() {}

  /** Returns the first stage of a chain that makes the plan's repairs and ends in {@code out}. */
  public static Stage before(Stage out, Plan plan) {
    // Twice, because where events stay behind a run's end, an added end makes theirs a double.
    Stage stage = endings(endings(out, plan), plan);
    if (plan.has(Mend.MOVE_EARLY_EVENTS)) {
      stage = new EarlyEvents(plan, stage);
    }
    if (plan.has(Mend.ALIGN_RUN_IDS)) {
      stage = new RunIds(plan, stage);
    }
    return new Shapes(plan, stage);
  }

  private static Stage endings(Stage out, Plan plan) {
    Stage stage = new RunEndings(plan, plan.has(Mend.CLOSE_OPEN) ? new LeftOpen(plan, out) : out);
    return plan.has(Mend.DROP_DOUBLED_END) ? new DoubledEnds(plan, stage) : stage;
  }
}
