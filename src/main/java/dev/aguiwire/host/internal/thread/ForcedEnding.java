package dev.aguiwire.host.internal.thread;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.SubagentErrorEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.host.internal.log.RunCursor;
import dev.aguiwire.host.internal.log.RunStore;
import dev.aguiwire.host.internal.log.StoredJson;
import dev.aguiwire.host.internal.log.ThreadKey;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.input.Tool;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.Role;
import dev.aguiwire.run.internal.writer.ModelHistory;
import dev.aguiwire.stream.internal.account.Account;
import dev.aguiwire.stream.internal.account.KnownCall;
import dev.aguiwire.stream.internal.account.KnownIds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Ends a run in the store without waiting for its writer, which may be on another replica, slow or
 * dead. The writer stops when it next writes or renews its lease.
 */
final class ForcedEnding {
  private ForcedEnding() {}

  static void cancel(RunStore store, ThreadKey thread, long run) {
    end(
        store,
        thread,
        run,
        id ->
            RunFinishedEvent.of(thread.threadId(), id)
                .withOutcome(RunFinishedCancelledOutcome.of()));
  }

  /** Does nothing to a run that has ended, or that someone else ends meanwhile. */
  static void end(RunStore store, ThreadKey thread, long run, Function<RunId, Event> ending) {
    RunStore.Latest latest = store.fence(run) ? store.latest(thread) : null;
    if (latest == null || latest.run() != run) {
      return;
    }
    RunAgentInput start = StoredThread.startOf(thread.threadId(), latest);
    var account = new Account(StoredJson.LIMITS, null);
    var cursor = new RunCursor(store, run, 0);
    for (Event event = cursor.next(); event != null; event = cursor.next()) {
      account.accept(event);
    }
    if (cursor.isDone()) {
      return;
    }
    List<Event> rest = new ArrayList<>();
    if (cursor.position() == 0) {
      rest.add(
          RunStartedEvent.of(thread.threadId(), start.runId())
              .withProtocolVersion(ProtocolVersion.V1_0.value()));
    }
    Map<SubagentRunId, List<Event>> results = resultsBySubagent(account.ids(), start);
    for (Event closer : account.closers()) {
      if (closer instanceof SubagentErrorEvent subagent) {
        rest.addAll(results.getOrDefault(subagent.subagentRunId(), List.of()));
      }
      rest.add(closer);
    }
    rest.add(ending.apply(start.runId()));
    store.endFenced(run, cursor.position(), rest.stream().map(StoredJson::write).toList());
  }

  /** As when a writer cancels a subagent, its calls to the server's tools get a result. */
  private static Map<SubagentRunId, List<Event>> resultsBySubagent(
      KnownIds ids, RunAgentInput start) {
    Set<String> clients = start.toolsOrEmpty().stream().map(Tool::name).collect(Collectors.toSet());
    Map<SubagentRunId, List<Event>> results = new HashMap<>();
    for (ToolCallId id : ids.pendingCalls()) {
      KnownCall call = ids.call(id.value());
      SubagentRunId owner = ids.subagentOf(call);
      if (owner != null && !clients.contains(call.name())) {
        results
            .computeIfAbsent(owner, key -> new ArrayList<>())
            .add(
                ToolCallResultEvent.of(
                        MessageId.random(), id, MessageContent.of(ModelHistory.ABANDONED))
                    .withRole(Role.TOOL)
                    .withSubagentRunId(owner));
      }
    }
    return results;
  }
}
