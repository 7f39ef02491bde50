package dev.aguiwire.conformance.internal.repair;

/** The repairs, as the stages know them. The public {@code Repair} names and describes each. */
public enum Mend {
  RENAME_SNAKE_CASE,
  DROP_NULLS,
  WRAP_IN_LIST,
  UPGRADE_RETIRED,
  ALIGN_RUN_IDS,
  MOVE_EARLY_EVENTS,
  DROP_DOUBLED_END,
  DROP_PREMATURE_FINISH,
  DELAY_RUN_ERROR,
  CLOSE_OPEN,
  DROP_DONE,
  USE_LF
}
