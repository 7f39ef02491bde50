package dev.aguiwire.conformance;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.conformance.internal.repair.RecordingRepair;
import dev.aguiwire.conformance.internal.repair.RepairMiddleware;
import dev.aguiwire.conformance.internal.repair.RepairPlan;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.stream.Middleware;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Fixes the faults that real producers commonly make, as middleware or in a recording.
 *
 * <p>The specification forbids a consumer to repair a stream, so nothing uses this unless you ask.
 * It reports each change and loses no content. It never turns a truncated or failed run into a
 * success. A conforming stream comes out unchanged, and repairing twice equals repairing once. A
 * recording that a consumer accepts is still accepted afterwards, with the same text.
 *
 * <p>Instances are immutable and safe to share between threads.
 */
public final class Repairer {
  private final Set<Repair> repairs;
  private final JsonObject requestIds;

  private Repairer(Collection<Repair> repairs, JsonObject requestIds) {
    this.repairs = Set.copyOf(repairs);
    this.requestIds = requestIds;
  }

  /** Returns a repairer that makes every repair, including those that later releases add. */
  public static Repairer all() {
    return of(Repair.all());
  }

  /** Returns a repairer that makes only these repairs. */
  public static Repairer of(Repair... repairs) {
    return of(List.of(repairs));
  }

  /** Returns a repairer that makes only these repairs. */
  public static Repairer of(Collection<Repair> repairs) {
    return new Repairer(repairs, JsonObject.EMPTY);
  }

  /** Returns this repairer without one of its repairs. */
  public Repairer without(Repair repair) {
    requireNonNull(repair, "repair");
    return new Repairer(repairs.stream().filter(kept -> !kept.equals(repair)).toList(), requestIds);
  }

  /** Returns this repairer with the request, whose ids fill those that a run lacks. */
  public Repairer withInput(RunAgentInput input) {
    return new Repairer(
        repairs,
        JsonObject.EMPTY
            .with("threadId", input.threadId().value())
            .with("runId", input.runId().value()));
  }

  /**
   * Returns middleware for one stream. It holds back a run's terminal event until the next run
   * starts or the stream ends, since only then is it known to be the real one.
   *
   * @param changes told of each change as it is made
   */
  public Middleware middleware(Consumer<? super Change> changes) {
    return new RepairMiddleware(plan(Limits.defaults(), changes));
  }

  /**
   * Writes the repaired recording in the form of the source, and leaves {@code out} open. If there
   * is nothing to change, it writes the source byte for byte.
   *
   * @param changes told of each change as it is made
   * @throws dev.aguiwire.AgUiException if the source holds no stream, or is past a limit
   */
  public void repair(Recording recording, OutputStream out, Consumer<? super Change> changes)
      throws IOException {
    RecordingRepair.write(recording.source(), plan(recording.limits(), changes), out);
  }

  private RepairPlan plan(Limits limits, Consumer<? super Change> changes) {
    requireNonNull(changes, "changes");
    return new RepairPlan(
        repairs,
        requestIds,
        limits,
        (repair, entry, description) ->
            changes.accept(new Change(repair, entry.index(), entry.line(), description)));
  }

  /** One change that a repairer made. Its text is escaped, and safe to log. */
  public static final class Change {
    private static final int LONGEST_DESCRIPTION = 300;

    private final Repair repair;
    private final long event;
    private final long line;
    private final String description;

    private Change(Repair repair, long event, long line, String description) {
      this.repair = repair;
      this.event = event;
      this.line = line;
      this.description = Text.safe(Text.shorten(description, LONGEST_DESCRIPTION));
    }

    /** Returns the repair that made it. */
    public Repair repair() {
      return repair;
    }

    /** Returns the place in the source, from 0, of the event that was changed or caused it. */
    public long event() {
      return event;
    }

    /** Returns that event's line in the source, from 1, or null where there are no lines. */
    public @Nullable Long line() {
      return line > 0 ? line : null;
    }

    /** Returns what was done, such as "dropped the null at /name". */
    public String description() {
      return description;
    }

    /** Returns the place, the description and the repair, in one line. */
    @Override
    public String toString() {
      String place = "event " + event + (line > 0 ? ", line " + line : "");
      return place + ": " + description + " [" + repair + "]";
    }
  }
}
