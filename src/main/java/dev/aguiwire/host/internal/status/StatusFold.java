package dev.aguiwire.host.internal.status;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.event.ActivityDeltaEvent;
import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.ReasoningMessageStartEvent;
import dev.aguiwire.event.ReasoningStartEvent;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.RunFinishedOutcome;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.StateDeltaEvent;
import dev.aguiwire.event.StateSnapshotEvent;
import dev.aguiwire.event.SubagentErrorEvent;
import dev.aguiwire.event.SubagentFinishedEvent;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.host.RunStatus;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.stream.internal.account.Account;
import dev.aguiwire.stream.internal.account.KnownIds;
import dev.aguiwire.stream.internal.account.Lookup;
import dev.aguiwire.stream.internal.expand.ChunkExpander;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Folds one stream into statuses. It takes events as any producer sends them, chunks included, and
 * passes over those that make no sense where they stand.
 */
final class StatusFold {

  /** A status must not stop the stream that it watches. */
  private static final Limits UNLIMITED = Limits.defaults().withMaxOpenItems(Integer.MAX_VALUE);

  private final StatusTarget board;
  private final String principal;
  private final Consumer<RunStatus> published;
  private final Map<SubagentRunId, TrackedAgent> subagents = new LinkedHashMap<>();
  private final ChunkExpander expander =
      new ChunkExpander(UNLIMITED, finding -> {}, this::acceptExpanded);
  private Account account = new Account(UNLIMITED, null);
  private @Nullable TrackedAgent root;

  StatusFold(StatusTarget board, String principal, Consumer<RunStatus> published) {
    this.board = board;
    this.principal = principal;
    this.published = published;
  }

  void accept(Event event) {
    expander.accept(event);
  }

  private void acceptExpanded(Event event) {
    if (event instanceof RunStartedEvent started) {
      endRun();
      account.accept(RunStartedEvent.of(started.threadId(), started.runId()));
      var identity =
          new StatusFields.Identity(
              principal, started.threadId(), started.runId(), null, null, null, board.now());
      root = new TrackedAgent(identity, board.newSlot(), null);
      refresh(root);
    } else if (root != null && !holdsFreeJson(event)) {
      acceptInRun(root, event);
    }
  }

  void change(@Nullable SubagentRunId subagent, Consumer<TrackedAgent> change) {
    if (root != null) {
      TrackedAgent agent = agent(root, subagent);
      change.accept(agent);
      refresh(agent);
    }
  }

  void addTokens(@Nullable SubagentRunId subagent, TokenUsage tokens) {
    if (root == null) {
      return;
    }
    for (TrackedAgent agent = agent(root, subagent); agent != null; agent = agent.parent) {
      agent.addTokens(tokens);
      if (!agent.hasEnded()) {
        board.show(agent.slot, agent.status(board.now()));
      }
    }
  }

  /** Removes whatever is left of the current run, the latest subagent first. */
  void endRun() {
    if (root == null) {
      return;
    }
    List<TrackedAgent> agents = new ArrayList<>(subagents.values());
    Collections.reverse(agents);
    agents.add(root);
    agents.forEach(this::remove);
    root = null;
    subagents.clear();
    account = new Account(UNLIMITED, null);
  }

  /** No status depends on the state or on activities, so the account is spared their patches. */
  private static boolean holdsFreeJson(Event event) {
    return event instanceof StateSnapshotEvent
        || event instanceof StateDeltaEvent
        || event instanceof ActivitySnapshotEvent
        || event instanceof ActivityDeltaEvent;
  }

  private void acceptInRun(TrackedAgent run, Event event) {
    KnownIds ids = account.ids();
    Lookup lookup = account.lookUp(event);
    SubagentRunId tag = lookup.tag();
    boolean startsMessage =
        (event instanceof TextMessageStartEvent || event instanceof ReasoningMessageStartEvent)
            && ids.ownerOf(lookup) == null;
    boolean wasPending =
        event instanceof ToolCallStartEvent start && ids.isPending(start.toolCallId());
    account.apply(lookup);
    if (startsMessage || event instanceof ReasoningStartEvent) {
      change(tag, TrackedAgent::startMessage);
    } else if (event instanceof ToolCallStartEvent e && !wasPending) {
      change(
          ids.subagentOf(requireNonNull(lookup.call())),
          agent -> agent.startCall(e.toolCallId(), e.toolCallName()));
    } else if (event instanceof ToolCallResultEvent e
        && requireNonNull(lookup.call()).wasStreamed()) {
      change(
          ids.subagentOf(requireNonNull(lookup.call())), agent -> agent.answerCall(e.toolCallId()));
    } else if (event instanceof SubagentStartedEvent e) {
      announce(run, e);
    } else if (event instanceof SubagentFinishedEvent || event instanceof SubagentErrorEvent) {
      TrackedAgent agent = agent(run, tag);
      remove(agent);
      refresh(requireNonNull(agent.parent));
    } else if (event instanceof RunFinishedEvent e) {
      awaitClient(run, e.outcome());
      finish(run, e.usage());
    } else if (event instanceof RunErrorEvent e) {
      finish(run, e.usage());
    }
  }

  private void announce(TrackedAgent run, SubagentStartedEvent event) {
    if (!subagents.containsKey(event.subagentRunId())) {
      TrackedAgent parent = subagents.getOrDefault(event.parentSubagentRunId(), run);
      add(parent, event.subagentRunId(), event.name());
      refresh(parent);
    }
  }

  /** Has the last status of a run that stops for its client say what it stops for. */
  private void awaitClient(TrackedAgent run, @Nullable RunFinishedOutcome outcome) {
    if (outcome instanceof RunFinishedInterruptOutcome asking && !asking.interrupts().isEmpty()) {
      run.waitOn(asking.interrupts().get(0).reason());
    } else if (!(outcome instanceof RunFinishedCancelledOutcome)) {
      KnownIds ids = account.ids();
      ids.pendingCalls().stream()
          .findFirst()
          .ifPresent(id -> run.waitOn(ids.call(id.value()).name()));
    }
  }

  private void finish(TrackedAgent run, @Nullable List<TokenUsage> usage) {
    if (usage != null && !usage.isEmpty()) {
      run.setTokens(usage);
    }
    endRun();
  }

  private TrackedAgent agent(TrackedAgent run, @Nullable SubagentRunId tag) {
    if (tag == null) {
      return run;
    }
    TrackedAgent known = subagents.get(tag);
    return known != null ? known : add(run, tag, null);
  }

  private TrackedAgent add(TrackedAgent parent, SubagentRunId id, @Nullable String name) {
    StatusFields.Identity above = parent.identity;
    var identity =
        new StatusFields.Identity(
            principal,
            above.threadId(),
            above.runId(),
            id,
            above.subagentRunId(),
            name,
            board.now());
    TrackedAgent agent = new TrackedAgent(identity, board.newSlot(), parent);
    subagents.put(id, agent);
    refresh(agent);
    return agent;
  }

  private void refresh(TrackedAgent agent) {
    if (!agent.hasEnded() && agent.hasNews()) {
      publish(agent);
    }
  }

  private void remove(TrackedAgent agent) {
    if (!agent.hasEnded()) {
      agent.end();
      publish(agent);
    }
  }

  private void publish(TrackedAgent agent) {
    published.accept(board.show(agent.slot, agent.status(board.now())));
  }
}
