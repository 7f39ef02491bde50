package dev.aguiwire.conformance.internal.check;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.conformance.internal.report.Place;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.internal.IdTable;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.message.Message;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The rules on a history, for the last snapshot of a run: what the client will send back. Earlier
 * snapshots are not judged, since a run may be half done in them.
 */
final class SnapshotRules {
  private final Cursor cursor;

  /** The messages and calls that events have changed since the snapshot. */
  private IdTable<Boolean> changed = new IdTable<>();

  private @Nullable List<Message> messages;
  private Place place = Place.NOWHERE;

  SnapshotRules(Cursor cursor) {
    this.cursor = cursor;
  }

  /**
   * Takes a request's messages. Their faults are not the producer's when a snapshot repeats them,
   * and a resume entry may be all the answer that one of their calls gets.
   */
  void inherit(List<Message> request) {
    HistoryRules history = new HistoryRules(request);
    history.faults().forEach(cursor::markReported);
    history.unanswered().forEach(call -> cursor.markReported(call.finding()));
  }

  void snapshot(MessagesSnapshotEvent snapshot) {
    messages = HistoryRules.canJudge(cursor) ? snapshot.messages() : null;
    changed = new IdTable<>();
    Place here = cursor.here();
    place =
        new Place(
            here.event(), here.line(), here.type(), () -> Unbinder.toJson(snapshot).toString());
  }

  void change(String id) {
    if (messages != null) {
      changed.put(id, true);
    }
  }

  void forget() {
    messages = null;
    place = Place.NOWHERE;
  }

  /**
   * Judges the snapshot at the end of its run.
   *
   * @param mayWait whether a call of the run's last turn may rightly have no result yet
   */
  void finishRun(Predicate<HistoryRules.Unanswered> mayWait) {
    if (messages == null) {
      return;
    }
    HistoryRules history = new HistoryRules(messages);
    for (Finding fault : history.faults()) {
      // Both clients put a snapshot's results beside their calls; another consumer need not.
      boolean ofOrder = fault.rule().equals(Rule.TOOL_RESULT_FOLLOWS_CALL);
      report(ofOrder ? fault.withSeverity(Severity.INFO) : fault);
    }
    for (HistoryRules.Unanswered call : history.unanswered()) {
      if (call.since() == HistoryRules.Since.LATER_TURN || !mayWait.test(call)) {
        report(call.finding());
      }
    }
    forget();
  }

  private void report(Finding fault) {
    String id = requireNonNull(fault.itemId());
    if (changed.get(id) == null && !cursor.hasReported(fault.rule(), id)) {
      cursor.report(fault.withMessage("in the run's last snapshot, " + fault.message()), place);
    }
  }
}
