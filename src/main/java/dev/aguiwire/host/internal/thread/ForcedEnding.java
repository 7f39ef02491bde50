package dev.aguiwire.host.internal.thread;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.host.internal.log.RunCursor;
import dev.aguiwire.host.internal.log.RunStore;
import dev.aguiwire.host.internal.log.StoredJson;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.stream.internal.account.Account;
import java.util.ArrayList;
import java.util.List;

/**
 * Ends a run in the store without waiting for its writer, which may be on another replica, slow or
 * dead. The writer stops when it next writes or renews its lease.
 */
final class ForcedEnding {
  private ForcedEnding() {}

  static void cancel(RunStore store, ThreadId thread, RunId id, long run) {
    Event cancelled = RunFinishedEvent.of(thread, id).withOutcome(RunFinishedCancelledOutcome.of());
    end(store, thread, id, run, cancelled);
  }

  /** Does nothing to a run that has ended, or that someone else ends meanwhile. */
  static void end(RunStore store, ThreadId thread, RunId id, long run, Event ending) {
    if (!store.fence(run)) {
      return;
    }
    var open = new Account(StoredJson.LIMITS, null);
    var cursor = new RunCursor(store, run, 0);
    for (Event event = cursor.next(); event != null; event = cursor.next()) {
      open.accept(event);
    }
    if (cursor.isDone()) {
      return;
    }
    List<Event> rest = new ArrayList<>();
    if (cursor.position() == 0) {
      rest.add(RunStartedEvent.of(thread, id).withProtocolVersion(ProtocolVersion.V1_0.value()));
    }
    rest.addAll(open.closers());
    rest.add(ending);
    store.endFenced(run, cursor.position(), rest.stream().map(StoredJson::write).toList());
  }
}
