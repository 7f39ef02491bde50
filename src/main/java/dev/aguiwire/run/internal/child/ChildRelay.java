package dev.aguiwire.run.internal.child;

import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.AttributableEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.ReasoningMessageStartEvent;
import dev.aguiwire.event.StateDeltaEvent;
import dev.aguiwire.event.StateSnapshotEvent;
import dev.aguiwire.event.SubagentErrorEvent;
import dev.aguiwire.event.SubagentFinishedEvent;
import dev.aguiwire.event.SubagentFinishedSuspendedOutcome;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.Text;
import dev.aguiwire.run.internal.writer.AgentState;
import dev.aguiwire.run.internal.writer.Diagnostics;
import dev.aguiwire.run.internal.writer.Ending;
import dev.aguiwire.stream.internal.translate.IdRewriter;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Passes a child's verified events into the parent's stream, as those of a subagent. */
final class ChildRelay {
  private final AgentState child;
  private final String name;
  private final ChildIds ids;
  private final NestedSubagents nested;
  private final SnapshotAdditions additions;

  private final IdRewriter rewriter;

  /** The calls that were passed on, by the parent's ids. */
  private final Set<ToolCallId> calls = new LinkedHashSet<>();

  ChildRelay(AgentState child, String name, Checkpoint from) {
    this.child = child;
    this.name = name;
    this.ids = new ChildIds(child.run, from.ids());
    this.rewriter = new IdRewriter(ids::message, ids::call);
    this.nested = new NestedSubagents(child, ids);
    this.additions = new SnapshotAdditions(from.input(), child.run.settings.limits());
  }

  ChildIds ids() {
    return ids;
  }

  AgentState agentOf(@Nullable SubagentRunId tag) {
    return nested.find(tag);
  }

  void endNested() {
    nested.endAll();
  }

  /** Answers the calls that the child left open, which nobody else could. */
  void abandonCalls() {
    child.tidy(() -> child.output.abandon(calls));
  }

  void forward(Event event) {
    if (event instanceof MessagesSnapshotEvent snapshot) {
      additions.addFrom(snapshot, this::forward);
      return;
    }
    additions.observe(event);
    try {
      translate(event);
    } catch (IllegalArgumentException | IllegalStateException e) {
      if (!child.hasEnded()) {
        Diagnostics.warn(
            "Left out a %s of child agent %s: %s"
                .formatted(event.type().value(), Text.quote(name), e.getMessage()));
      }
    }
  }

  private void translate(Event event) {
    if (event instanceof TextMessageStartEvent e) {
      openMessage(e.messageId(), e);
    } else if (event instanceof ReasoningMessageStartEvent e) {
      openMessage(e.messageId(), e);
    } else if (event instanceof ToolCallResultEvent e) {
      openMessage(e.messageId(), e);
    } else if (event instanceof ActivitySnapshotEvent e) {
      openMessage(e.messageId(), e);
    } else if (event instanceof ToolCallStartEvent e) {
      openCall(e.withToolCallName(toolName(e)));
    } else if (event instanceof SubagentStartedEvent e) {
      nested.start(e);
    } else if (event instanceof SubagentFinishedEvent e) {
      boolean suspended = e.outcome() instanceof SubagentFinishedSuspendedOutcome;
      nested.end(e.subagentRunId(), suspended ? Ending.SUSPENDED : Ending.finished(e.result()));
    } else if (event instanceof SubagentErrorEvent e) {
      nested.end(e.subagentRunId(), Ending.failed(e.message(), e.code()));
    } else if (!(event instanceof StateSnapshotEvent || event instanceof StateDeltaEvent)) {
      send(event);
    }
  }

  /** Gives the message a new id if the child reuses its own for another. */
  private void openMessage(MessageId id, Event event) {
    boolean reopened = ids.knows(id);
    try {
      send(event);
    } catch (IllegalArgumentException | IllegalStateException e) {
      if (!reopened) {
        throw e;
      }
      ids.forget(id);
      send(event);
    }
  }

  private void openCall(ToolCallStartEvent start) {
    MessageId parent = start.parentMessageId();
    boolean named = parent != null && !parent.value().isEmpty();
    try {
      send(named ? start : start.withParentMessageId(MessageId.of(start.toolCallId().value())));
    } catch (IllegalArgumentException | IllegalStateException e) {
      // The call's id is reused, or its parent is no message that can hold it.
      ids.forget(start.toolCallId());
      send(start.withParentMessageId(MessageId.random()));
    }
    calls.add(ids.call(start.toolCallId()));
  }

  // The parent's client would run a front-end tool of its own that has the same name.
  private String toolName(ToolCallStartEvent start) {
    String tool = start.toolCallName();
    while (child.run.account.isFrontendTool(tool)) {
      tool = name + "_" + tool;
    }
    return tool;
  }

  private void send(Event event) {
    if (rewriter.rewrite(event) instanceof AttributableEvent<?> sent) {
      SubagentRunId tag = event.subagentRunId();
      AgentState owner = tag != null ? nested.owner(tag) : nested.ownerOfUntagged(sent);
      owner.write(() -> owner.emit(sent));
      nested.settle(owner);
    }
  }
}
