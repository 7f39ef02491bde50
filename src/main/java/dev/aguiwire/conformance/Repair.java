package dev.aguiwire.conformance;

import dev.aguiwire.internal.Text;
import java.util.ArrayList;
import java.util.List;

/**
 * One kind of change that a {@link Repairer} can make. The constants are the only instances, and
 * later releases may add more.
 */
public final class Repair {
  private static final List<Repair> ALL = new ArrayList<>();

  /** Renames members and event types that are in snake_case or PascalCase, outside free JSON. */
  public static final Repair RENAME_SNAKE_CASE =
      new Repair("rename-snake-case", "Renames thread_id or ThreadId to threadId, and so on.");

  /** Drops {@code null} from optional fields. Nulls in state, metadata and payloads stay. */
  public static final Repair DROP_NULLS =
      new Repair("drop-nulls", "Drops null from optional fields.");

  /** Puts a lone object in a list where a list belongs, as with {@code usage} or a patch. */
  public static final Repair WRAP_IN_LIST =
      new Repair("wrap-in-list", "Puts a lone object in a list where a list belongs.");

  /** Rewrites {@code THINKING_*} events and {@code binary} parts in their present shapes. */
  public static final Repair UPGRADE_RETIRED =
      new Repair("upgrade-retired", "Rewrites THINKING_* events and binary parts.");

  /** Gives {@code RUN_FINISHED} the ids of its {@code RUN_STARTED}, and fills in missing ones. */
  public static final Repair ALIGN_RUN_IDS =
      new Repair("align-run-ids", "Gives RUN_FINISHED its run's ids, and fills missing ones.");

  /** Moves events that come before the first {@code RUN_STARTED} to just after it. */
  public static final Repair MOVE_EARLY_EVENTS =
      new Repair("move-early-events", "Moves events before the first RUN_STARTED after it.");

  /** Drops a second end of a message, tool call, step, subagent or run. */
  public static final Repair DROP_DOUBLED_END =
      new Repair("drop-doubled-end", "Drops a second end of an item or a run.");

  /** Drops a {@code RUN_FINISHED} after which the run goes on, and keeps its usage and result. */
  public static final Repair DROP_PREMATURE_FINISH =
      new Repair("drop-premature-finish", "Drops a RUN_FINISHED after which the run goes on.");

  /** Moves a {@code RUN_ERROR} behind the events that follow it. The run still fails. */
  public static final Repair DELAY_RUN_ERROR =
      new Repair("delay-run-error", "Moves a RUN_ERROR behind the events that follow it.");

  /** Ends what is open at {@code RUN_FINISHED}, or is started again. It never ends a run. */
  public static final Repair CLOSE_OPEN =
      new Repair("close-open", "Ends what is still open at RUN_FINISHED.");

  /** Drops the {@code [DONE]} with which OpenAI's streams end. */
  public static final Repair DROP_DONE = new Repair("drop-done", "Drops [DONE].");

  /** Ends the lines of a recording in SSE with LF. Middleware sees no lines. */
  public static final Repair USE_LF = new Repair("use-lf", "Ends SSE lines with LF.");

  private final String id;
  private final String description;

  private Repair(String id, String description) {
    this.id = id;
    this.description = description;
    ALL.add(this);
  }

  /** Returns every repair. */
  public static List<Repair> all() {
    return List.copyOf(ALL);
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

  /** Returns its stable name, such as {@code drop-nulls}. */
  public String id() {
    return id;
  }

  /** Returns a sentence that says what it does. */
  public String description() {
    return description;
  }

  /** Returns the id. */
  @Override
  public String toString() {
    return id;
  }
}
