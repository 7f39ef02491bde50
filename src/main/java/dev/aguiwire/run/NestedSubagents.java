package dev.aguiwire.run;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A child's own subagents, each reopened below it in the parent's run.
 *
 * <p>Another producer may end a subagent before its items or its children, and names a suspended
 * one's interrupts only at the end of the run. Our writer allows neither, so such endings wait.
 */
final class NestedSubagents {
  private final Unit child;
  private final ChildIds ids;
  private final Map<SubagentRunId, Unit> units = new LinkedHashMap<>();
  private final Map<SubagentRunId, SubagentStartedEvent> announcements = new HashMap<>();
  private final Map<Unit, Ending> waiting = new HashMap<>();

  NestedSubagents(Unit child, ChildIds ids) {
    this.child = child;
    this.ids = ids;
  }

  /** Returns the unit of an active subagent, or else the child's own. */
  Unit find(@Nullable SubagentRunId tag) {
    Unit unit = units.get(tag);
    return unit == null || unit.hasEnded() ? child : unit;
  }

  /** Like {@link #find}, but announces a subagent that speaks before its start or after its end. */
  Unit owner(@Nullable SubagentRunId tag) {
    if (tag != null && find(tag).equals(child)) {
      // Removed first, so that it goes to the end and is ended before its parent.
      units.remove(tag);
      start(announcements.getOrDefault(tag, SubagentStartedEvent.of(tag, tag.value())));
    }
    return find(tag);
  }

  void start(SubagentStartedEvent event) {
    SubagentRunId tag = event.subagentRunId();
    if (units.containsKey(tag)) {
      return;
    }
    MessageId message = event.parentMessageId();
    SubagentStartedEvent translated =
        event
            .withParentToolCallId(ids.findCall(event.parentToolCallId()))
            .withParentMessageId(
                message != null && ids.knows(message) ? ids.message(message) : null);
    Unit parent = find(event.parentSubagentRunId());
    Unit unit = parent.get(() -> parent.openChild(translated, ids.findSubagent(tag)));
    units.put(tag, unit);
    announcements.put(tag, event);
    ids.noteSubagent(tag, requireNonNull(unit.id));
  }

  void end(SubagentRunId tag, Ending ending) {
    Unit unit = units.get(tag);
    if (unit != null) {
      waiting.put(unit, ending);
      settle(unit);
    }
  }

  /** Ends a unit, and those above it, if they were waiting only for something that has closed. */
  void settle(Unit closed) {
    for (Unit unit = closed; unit != null && waiting.containsKey(unit); unit = unit.parent) {
      Ending ending = waiting.get(unit);
      synchronized (unit.run) {
        if (ending.kind() == Ending.Kind.SUSPENDED || !unit.isIdle()) {
          return;
        }
      }
      waiting.remove(unit);
      unit.end(ending);
    }
  }

  /** Ends them all, innermost first. */
  void endAll() {
    List<Unit> all = new ArrayList<>(units.values());
    Collections.reverse(all);
    all.forEach(unit -> unit.end(waiting.getOrDefault(unit, Ending.finished(null))));
    units.clear();
    announcements.clear();
    waiting.clear();
  }
}
