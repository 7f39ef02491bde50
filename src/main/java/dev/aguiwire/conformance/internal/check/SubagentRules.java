package dev.aguiwire.conformance.internal.check;

import static dev.aguiwire.internal.Text.quote;

import dev.aguiwire.conformance.internal.report.Place;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.SubagentErrorEvent;
import dev.aguiwire.event.SubagentFinishedEvent;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The rules on when a subagent's events come, relative to its announcement and its end. */
final class SubagentRules {
  private static final String TAG = "/subagentRunId";

  private final Cursor cursor;
  private final Aftermath aftermath;
  private final Map<SubagentRunId, Place> unannounced = new LinkedHashMap<>();
  private final Set<SubagentRunId> announced = new HashSet<>();
  private final Set<SubagentRunId> ended = new HashSet<>();

  SubagentRules(Cursor cursor, Aftermath aftermath) {
    this.aftermath = aftermath;
    this.cursor = cursor;
  }

  void tagged(Event event, SubagentRunId id) {
    if (event instanceof SubagentStartedEvent) {
      announced.add(id);
      ended.remove(id);
      if (unannounced.remove(id) != null) {
        String message = "subagent " + quote(id.value()) + " is announced after its first event";
        cursor.report(Rule.SUBAGENT_ANNOUNCED_FIRST, TAG, message);
      }
    } else if (event instanceof SubagentFinishedEvent || event instanceof SubagentErrorEvent) {
      unannounced.remove(id);
      announced.add(id);
      ended.add(id);
    } else if (ended.remove(id)) {
      String message = event.type().value() + " comes from subagent " + quote(id.value());
      cursor.report(Rule.SUBAGENT_SILENT_AFTER_END, TAG, message + ", which has ended");
    } else if (!announced.contains(id)
        && !unannounced.containsKey(id)
        && !aftermath.lostSubagentEvent()) {
      unannounced.put(id, cursor.here().bare());
    }
  }

  /** Takes note of a subagent's event that was reported and so may not be delivered. */
  void recorded(Event event) {
    if (event instanceof SubagentFinishedEvent || event instanceof SubagentErrorEvent) {
      unannounced.remove(event.subagentRunId());
    }
  }

  void check(Event event) {
    if (event instanceof RunFinishedEvent || event instanceof RunErrorEvent) {
      for (Map.Entry<SubagentRunId, Place> silent : unannounced.entrySet()) {
        String message = "subagent " + quote(silent.getKey().value()) + " is never announced";
        cursor.report(
            Finding.of(Rule.SUBAGENT_LIFECYCLE_REPORTED, message).withPointer(TAG),
            silent.getValue());
      }
    } else if (!(event instanceof RunStartedEvent)) {
      return;
    }
    unannounced.clear();
    announced.clear();
    ended.clear();
  }
}
