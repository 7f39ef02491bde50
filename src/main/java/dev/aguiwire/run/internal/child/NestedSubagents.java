package dev.aguiwire.run.internal.child;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.run.internal.writer.AgentState;
import dev.aguiwire.run.internal.writer.Ending;
import dev.aguiwire.stream.internal.account.KnownIds;
import dev.aguiwire.stream.internal.account.Lookup;
import dev.aguiwire.stream.internal.account.Owner;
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
  private final AgentState child;
  private final ChildIds ids;
  private final Map<SubagentRunId, AgentState> agents = new LinkedHashMap<>();
  private final Map<SubagentRunId, SubagentStartedEvent> announcements = new HashMap<>();
  private final Map<@Nullable SubagentRunId, AgentState> byParentsId = new HashMap<>();
  private final Map<AgentState, Ending> waiting = new HashMap<>();

  NestedSubagents(AgentState child, ChildIds ids) {
    this.child = child;
    this.ids = ids;
  }

  /** Returns the agent of an active subagent, or else the child's own. */
  AgentState find(@Nullable SubagentRunId tag) {
    AgentState agent = agents.get(tag);
    return agent == null || agent.hasEnded() ? child : agent;
  }

  /** Like {@link #find}, but announces a subagent that speaks before its start or after its end. */
  AgentState owner(@Nullable SubagentRunId tag) {
    if (tag != null && find(tag).equals(child)) {
      // Removed first, so that it goes to the end and is ended before its parent.
      agents.remove(tag);
      start(announcements.getOrDefault(tag, SubagentStartedEvent.of(tag, tag.value())));
    }
    return find(tag);
  }

  /** Returns whose an event is that need not say so, as one that continues an item. */
  AgentState ownerOfUntagged(Event withParentsIds) {
    if (agents.isEmpty()) {
      return child;
    }
    synchronized (child.run) {
      KnownIds known = child.run.account.ids();
      Lookup lookup = child.run.account.lookUp(withParentsIds);
      Owner owner = known.ownerOf(lookup);
      if (owner == null && withParentsIds instanceof ToolCallStartEvent) {
        owner = known.parentOwnerOf(lookup);
      }
      AgentState agent = owner == null ? null : byParentsId.get(owner.tag());
      return agent == null || agent.hasEnded() ? child : agent;
    }
  }

  void start(SubagentStartedEvent event) {
    SubagentRunId tag = event.subagentRunId();
    if (agents.containsKey(tag)) {
      return;
    }
    MessageId message = event.parentMessageId();
    SubagentStartedEvent translated =
        event
            .withParentToolCallId(ids.findCall(event.parentToolCallId()))
            .withParentMessageId(
                message != null && ids.knows(message) ? ids.message(message) : null);
    AgentState parent = find(event.parentSubagentRunId());
    AgentState agent = parent.get(() -> parent.openChild(translated, ids.findSubagent(tag)));
    agents.put(tag, agent);
    byParentsId.put(agent.id, agent);
    announcements.put(tag, event);
    ids.noteSubagent(tag, requireNonNull(agent.id));
  }

  void end(SubagentRunId tag, Ending ending) {
    AgentState agent = agents.get(tag);
    if (agent != null) {
      waiting.put(agent, ending);
      settle(agent);
    }
  }

  /** Ends an agent, and those above it, if they were waiting only for something that has closed. */
  void settle(AgentState closed) {
    for (AgentState agent = closed;
        agent != null && waiting.containsKey(agent);
        agent = agent.parent) {
      Ending ending = waiting.get(agent);
      synchronized (agent.run) {
        if (ending.kind() == Ending.Kind.SUSPENDED || !agent.isIdle()) {
          return;
        }
      }
      waiting.remove(agent);
      agent.end(ending);
    }
  }

  /** Ends them all, innermost first. */
  void endAll() {
    List<AgentState> all = new ArrayList<>(agents.values());
    Collections.reverse(all);
    all.forEach(agent -> agent.end(waiting.getOrDefault(agent, Ending.finished(null))));
    agents.clear();
    announcements.clear();
    byParentsId.clear();
    waiting.clear();
  }
}
