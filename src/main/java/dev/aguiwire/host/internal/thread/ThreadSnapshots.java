package dev.aguiwire.host.internal.thread;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.RunFinishedSuccessOutcome;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.StateSnapshotEvent;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.stream.Transcript;
import java.util.ArrayList;
import java.util.List;

/** The events that tell a client, which knows only a thread's id, how that thread stands. */
public final class ThreadSnapshots {
  private ThreadSnapshots() {}

  /** Returns a whole run, under the given id, that restates a thread with no run under way. */
  public static List<Event> ofIdle(StoredThread thread, RunId run) {
    Transcript held = thread.transcript();
    List<Event> events = new ArrayList<>(List.of(started(thread, run)));
    // Empty snapshots of an unknown thread would erase what the client has.
    if (thread.exists()) {
      events.add(MessagesSnapshotEvent.of(held.messages()));
      events.add(StateSnapshotEvent.of(held.state()));
    }
    // This run announces no subagent, so it may name none.
    List<Interrupt> open =
        held.openInterrupts().stream()
            .map(each -> each.withSubagentRunId((SubagentRunId) null))
            .toList();
    events.add(
        RunFinishedEvent.of(thread.start().threadId(), run)
            .withOutcome(
                open.isEmpty()
                    ? RunFinishedSuccessOutcome.of()
                    : RunFinishedInterruptOutcome.of(open)));
    return events;
  }

  /** Returns what stands for the first event of the run under way: it, and the thread before it. */
  public static List<Event> beforeRunning(StoredThread thread) {
    RunAgentInput start = thread.start();
    RunStartedEvent stored = thread.started();
    return List.of(
        stored == null ? started(thread, start.runId()) : stored,
        MessagesSnapshotEvent.of(start.messages()),
        StateSnapshotEvent.of(start.stateOrEmpty()));
  }

  private static Event started(StoredThread thread, RunId run) {
    RunStartedEvent latest = thread.started();
    return RunStartedEvent.of(thread.start().threadId(), run)
        .withProtocolVersion(
            latest == null ? ProtocolVersion.V1_0.value() : latest.protocolVersion());
  }
}
