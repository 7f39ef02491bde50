package dev.aguiwire.conformance;

import dev.aguiwire.conformance.internal.repair.Mend;
import dev.aguiwire.internal.Text;
import java.util.List;
import java.util.Locale;

/**
 * One kind of change that a {@link Repairer} can make. The constants are the only instances, and
 * later releases may add more.
 */
public final class Repair {
  /** Renames members and event types that are in snake_case or PascalCase, outside free JSON. */
  public static final Repair RENAME_SNAKE_CASE =
      new Repair(Mend.RENAME_SNAKE_CASE, "Renames thread_id or ThreadId to threadId, and so on.");

  /** Drops {@code null} from optional fields. Nulls in state, metadata and payloads stay. */
  public static final Repair DROP_NULLS =
      new Repair(Mend.DROP_NULLS, "Drops null from optional fields.");

  /** Puts a lone object in a list where a list belongs, as with {@code usage} or a patch. */
  public static final Repair WRAP_IN_LIST =
      new Repair(Mend.WRAP_IN_LIST, "Puts a lone object in a list where a list belongs.");

  /** Rewrites {@code THINKING_*} events and {@code binary} parts in their present shapes. */
  public static final Repair UPGRADE_RETIRED =
      new Repair(Mend.UPGRADE_RETIRED, "Rewrites THINKING_* events and binary parts.");

  /** Gives {@code RUN_FINISHED} the ids of its {@code RUN_STARTED}, and fills in missing ones. */
  public static final Repair ALIGN_RUN_IDS =
      new Repair(Mend.ALIGN_RUN_IDS, "Gives RUN_FINISHED its run's ids, and fills missing ones.");

  /** Moves events that come before the first {@code RUN_STARTED} to just after it. */
  public static final Repair MOVE_EARLY_EVENTS =
      new Repair(Mend.MOVE_EARLY_EVENTS, "Moves events before the first RUN_STARTED after it.");

  /** Drops a second end of a message, tool call, step, subagent or run. */
  public static final Repair DROP_DOUBLED_END =
      new Repair(Mend.DROP_DOUBLED_END, "Drops a second end of an item or a run.");

  /** Drops a {@code RUN_FINISHED} after which the run goes on, and keeps its usage and result. */
  public static final Repair DROP_PREMATURE_FINISH =
      new Repair(Mend.DROP_PREMATURE_FINISH, "Drops a RUN_FINISHED after which the run goes on.");

  /** Moves a {@code RUN_ERROR} behind the events that follow it. The run still fails. */
  public static final Repair DELAY_RUN_ERROR =
      new Repair(Mend.DELAY_RUN_ERROR, "Moves a RUN_ERROR behind the events that follow it.");

  /** Ends what is open at {@code RUN_FINISHED}, or is started again. It never ends a run. */
  public static final Repair CLOSE_OPEN =
      new Repair(Mend.CLOSE_OPEN, "Ends what is still open at RUN_FINISHED.");

  /** Drops the {@code [DONE]} with which OpenAI's streams end. */
  public static final Repair DROP_DONE = new Repair(Mend.DROP_DONE, "Drops [DONE].");

  /** Ends the lines of a recording in SSE with LF. Middleware sees no lines. */
  public static final Repair USE_LF = new Repair(Mend.USE_LF, "Ends SSE lines with LF.");

  private static final List<Repair> ALL =
      List.of(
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
          USE_LF);

  private final Mend mend;
  private final String id;
  private final String description;

  private Repair(Mend mend, String description) {
    this.mend = mend;
    this.id = mend.name().toLowerCase(Locale.ROOT).replace('_', '-');
    this.description = description;
  }

  /** Returns every repair. */
  public static List<Repair> all() {
    return ALL;
  }

  /**
   * Returns the repair with this id.
   *
   * @throws IllegalArgumentException if there is none; the message lists the ids
   */
  public static Repair of(String id) {
    for (Repair repair : ALL) {
      if (repair.id.equals(id)) {
        return repair;
      }
    }
    throw new IllegalArgumentException(
        "no repair is named " + Text.quote(id) + "; there are " + ALL);
  }

  static Repair of(Mend mend) {
    return ALL.stream().filter(repair -> repair.mend == mend).findFirst().orElseThrow();
  }

  /** Returns its stable name, such as {@code drop-nulls}. */
  public String id() {
    return id;
  }

  /** Returns a sentence that says what it does. */
  public String description() {
    return description;
  }

  Mend mend() {
    return mend;
  }

  /** Returns the id. */
  @Override
  public String toString() {
    return id;
  }
}
