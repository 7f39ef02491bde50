package dev.aguiwire.run.internal.child;

import dev.aguiwire.event.ActivityDeltaEvent;
import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.AttributableEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.ReasoningEncryptedValueEvent;
import dev.aguiwire.event.ReasoningEncryptedValueSubtype;
import dev.aguiwire.event.ReasoningEndEvent;
import dev.aguiwire.event.ReasoningMessageContentEvent;
import dev.aguiwire.event.ReasoningMessageEndEvent;
import dev.aguiwire.event.ReasoningMessageStartEvent;
import dev.aguiwire.event.ReasoningStartEvent;
import dev.aguiwire.event.StateDeltaEvent;
import dev.aguiwire.event.StateSnapshotEvent;
import dev.aguiwire.event.SubagentErrorEvent;
import dev.aguiwire.event.SubagentFinishedEvent;
import dev.aguiwire.event.SubagentFinishedSuspendedOutcome;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.TextMessageEndEvent;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.event.ToolCallEndEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.Text;
import dev.aguiwire.run.internal.writer.AgentState;
import dev.aguiwire.run.internal.writer.Diagnostics;
import dev.aguiwire.run.internal.writer.Ending;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Passes a child's verified events into the parent's stream, as those of a subagent. */
final class Relay {
  private final AgentState child;
  private final String name;
  private final ChildIds ids;
  private final NestedSubagents nested;
  private final SnapshotAdditions additions;

  // By the parent's ids. An event that continues an item need not say whose it is.
  private final Map<MessageId, AgentState> messageOwners = new HashMap<>();
  private final Map<ToolCallId, AgentState> callOwners = new LinkedHashMap<>();

  Relay(AgentState child, String name, Checkpoint from) {
    this.child = child;
    this.name = name;
    this.ids = new ChildIds(child.run, from.ids());
    this.nested = new NestedSubagents(child, ids);
    this.additions = new SnapshotAdditions(from.input().messages());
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
    child.tidy(() -> child.output.abandon(callOwners.keySet()));
  }

  void forward(Event event) {
    if (event instanceof MessagesSnapshotEvent snapshot) {
      additions.eventsFor(snapshot).forEach(this::forward);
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
    SubagentRunId tag = event.subagentRunId();
    if (event instanceof TextMessageContentEvent e) {
      message(e.messageId(), tag, e::withMessageId);
    } else if (event instanceof TextMessageStartEvent e) {
      openMessage(e.messageId(), tag, e::withMessageId);
    } else if (event instanceof TextMessageEndEvent e) {
      message(e.messageId(), tag, e::withMessageId);
    } else if (event instanceof ReasoningStartEvent e) {
      message(e.messageId(), tag, e::withMessageId);
    } else if (event instanceof ReasoningMessageStartEvent e) {
      openMessage(e.messageId(), tag, e::withMessageId);
    } else if (event instanceof ReasoningMessageContentEvent e) {
      message(e.messageId(), tag, e::withMessageId);
    } else if (event instanceof ReasoningMessageEndEvent e) {
      message(e.messageId(), tag, e::withMessageId);
    } else if (event instanceof ReasoningEndEvent e) {
      message(e.messageId(), tag, e::withMessageId);
    } else if (event instanceof ReasoningEncryptedValueEvent e) {
      encryptedValue(e);
    } else if (event instanceof ToolCallStartEvent e) {
      openCall(e);
    } else if (event instanceof ToolCallArgsEvent e) {
      call(e.toolCallId(), e::withToolCallId);
    } else if (event instanceof ToolCallEndEvent e) {
      call(e.toolCallId(), e::withToolCallId);
    } else if (event instanceof ToolCallResultEvent e) {
      openMessage(e.messageId(), tag, e.withToolCallId(ids.call(e.toolCallId()))::withMessageId);
    } else if (event instanceof ActivitySnapshotEvent e) {
      activity(e);
    } else if (event instanceof ActivityDeltaEvent e) {
      message(e.messageId(), tag, e::withMessageId);
    } else if (event instanceof SubagentStartedEvent e) {
      nested.start(e);
    } else if (event instanceof SubagentFinishedEvent e) {
      boolean suspended = e.outcome() instanceof SubagentFinishedSuspendedOutcome;
      nested.end(e.subagentRunId(), suspended ? Ending.SUSPENDED : Ending.finished(e.result()));
    } else if (event instanceof SubagentErrorEvent e) {
      nested.end(e.subagentRunId(), Ending.failed(e.message(), e.code()));
    } else if (event instanceof AttributableEvent<?> e && !changesState(e)) {
      send(nested.owner(tag), e);
    }
  }

  /** Gives the message a new id if the child reuses its own for another. */
  private void openMessage(
      MessageId id, @Nullable SubagentRunId tag, Function<MessageId, AttributableEvent<?>> event) {
    boolean reopened = ids.knows(id);
    try {
      message(id, tag, event);
    } catch (IllegalArgumentException | IllegalStateException e) {
      if (!reopened) {
        throw e;
      }
      ids.forget(id);
      message(id, tag, event);
    }
  }

  private void message(
      MessageId id, @Nullable SubagentRunId tag, Function<MessageId, AttributableEvent<?>> event) {
    MessageId sent = ids.message(id);
    send(messageOwners.computeIfAbsent(sent, unused -> nested.owner(tag)), event.apply(sent));
  }

  private void activity(ActivitySnapshotEvent snapshot) {
    // Under a new id there is nothing to keep, and deltas may follow.
    ActivitySnapshotEvent first = snapshot.withReplace(null);
    ActivitySnapshotEvent event = ids.knows(snapshot.messageId()) ? snapshot : first;
    openMessage(event.messageId(), event.subagentRunId(), event::withMessageId);
  }

  private void openCall(ToolCallStartEvent start) {
    MessageId parent = start.parentMessageId();
    MessageId holder =
        parent == null || parent.value().isEmpty()
            ? MessageId.of(start.toolCallId().value())
            : parent;
    try {
      openCall(start, holder);
    } catch (IllegalArgumentException | IllegalStateException e) {
      // The call's id is reused, or its parent is no message that can hold it.
      ids.forget(start.toolCallId());
      openCall(start, MessageId.random());
    }
  }

  private void openCall(ToolCallStartEvent start, MessageId holder) {
    ToolCallId sent = ids.call(start.toolCallId());
    ToolCallStartEvent event = start.withToolCallId(sent).withToolCallName(toolName(start));
    message(holder, start.subagentRunId(), event::withParentMessageId);
    callOwners.put(sent, messageOwners.getOrDefault(ids.message(holder), child));
  }

  // The parent's client would run a front-end tool of its own that has the same name.
  private String toolName(ToolCallStartEvent start) {
    String tool = start.toolCallName();
    while (child.run.ledger.isFrontendTool(tool)) {
      tool = name + "_" + tool;
    }
    return tool;
  }

  private void call(ToolCallId id, Function<ToolCallId, AttributableEvent<?>> event) {
    ToolCallId sent = ids.call(id);
    send(callOwners.getOrDefault(sent, child), event.apply(sent));
  }

  private void encryptedValue(ReasoningEncryptedValueEvent value) {
    if (value.subtype().equals(ReasoningEncryptedValueSubtype.TOOL_CALL)) {
      call(ToolCallId.of(value.entityId()), id -> value.withEntityId(id.value()));
    } else {
      MessageId message = MessageId.of(value.entityId());
      message(message, value.subagentRunId(), id -> value.withEntityId(id.value()));
    }
  }

  private void send(AgentState owner, AttributableEvent<?> event) {
    owner.write(() -> owner.emit(event));
    nested.settle(owner);
  }

  private static boolean changesState(Event event) {
    return event instanceof StateSnapshotEvent || event instanceof StateDeltaEvent;
  }
}
