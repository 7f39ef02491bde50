package dev.aguiwire.stream.internal.account;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.ReasoningEndEvent;
import dev.aguiwire.event.ReasoningMessageContentEvent;
import dev.aguiwire.event.ReasoningMessageEndEvent;
import dev.aguiwire.event.ReasoningMessageStartEvent;
import dev.aguiwire.event.ReasoningStartEvent;
import dev.aguiwire.event.StepFinishedEvent;
import dev.aguiwire.event.StepStartedEvent;
import dev.aguiwire.event.SubagentErrorEvent;
import dev.aguiwire.event.SubagentFinishedEvent;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.TextMessageEndEvent;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.event.ToolCallEndEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.stream.internal.Findings;
import org.jspecify.annotations.Nullable;

/** What an event does to an item: the view of it that the order rules need. */
public record Move(ItemKind kind, Action action, String id, @Nullable SubagentRunId tag) {
  public enum Action {
    OPEN,
    CONTINUE,
    CLOSE
  }

  /** The event's move, or null if it concerns no item. The most frequent events come first. */
  public static @Nullable Move of(Event event) {
    if (event instanceof TextMessageContentEvent e) {
      return new Move(ItemKind.TEXT, Action.CONTINUE, e.messageId().value(), e.subagentRunId());
    } else if (event instanceof ToolCallArgsEvent e) {
      return new Move(
          ItemKind.TOOL_CALL, Action.CONTINUE, e.toolCallId().value(), e.subagentRunId());
    } else if (event instanceof ReasoningMessageContentEvent e) {
      return new Move(
          ItemKind.REASONING, Action.CONTINUE, e.messageId().value(), e.subagentRunId());
    }
    Move opening = opening(event);
    return opening != null ? opening : closing(event);
  }

  private static @Nullable Move opening(Event event) {
    if (event instanceof TextMessageStartEvent e) {
      return opens(ItemKind.TEXT, e.messageId().value(), e);
    } else if (event instanceof ToolCallStartEvent e) {
      return opens(ItemKind.TOOL_CALL, e.toolCallId().value(), e);
    } else if (event instanceof ReasoningMessageStartEvent e) {
      return opens(ItemKind.REASONING, e.messageId().value(), e);
    } else if (event instanceof ReasoningStartEvent e) {
      return opens(ItemKind.SPAN, e.messageId().value(), e);
    } else if (event instanceof StepStartedEvent e) {
      return opens(ItemKind.STEP, e.stepName().value(), e);
    } else if (event instanceof SubagentStartedEvent e) {
      return opens(ItemKind.SUBAGENT, e.subagentRunId().value(), e);
    }
    return null;
  }

  private static @Nullable Move closing(Event event) {
    if (event instanceof TextMessageEndEvent e) {
      return closes(ItemKind.TEXT, e.messageId().value(), e);
    } else if (event instanceof ToolCallEndEvent e) {
      return closes(ItemKind.TOOL_CALL, e.toolCallId().value(), e);
    } else if (event instanceof ReasoningMessageEndEvent e) {
      return closes(ItemKind.REASONING, e.messageId().value(), e);
    } else if (event instanceof ReasoningEndEvent e) {
      return closes(ItemKind.SPAN, e.messageId().value(), e);
    } else if (event instanceof StepFinishedEvent e) {
      return closes(ItemKind.STEP, e.stepName().value(), e);
    } else if (event instanceof SubagentFinishedEvent e) {
      return closes(ItemKind.SUBAGENT, e.subagentRunId().value(), e);
    } else if (event instanceof SubagentErrorEvent e) {
      return closes(ItemKind.SUBAGENT, e.subagentRunId().value(), e);
    }
    return null;
  }

  private static Move opens(ItemKind kind, String id, Event event) {
    return new Move(kind, Action.OPEN, id, event.subagentRunId());
  }

  private static Move closes(ItemKind kind, String id, Event event) {
    return new Move(kind, Action.CLOSE, id, event.subagentRunId());
  }

  /** What tells the item from others of its kind. A step's owner is part of its identity. */
  public String key() {
    if (kind != ItemKind.STEP) {
      return id;
    }
    return tag == null ? ":" + id : tag.value().length() + ":" + tag.value() + id;
  }

  /** Names the item in a message. */
  public String describe() {
    boolean owned = kind == ItemKind.STEP && tag != null;
    return kind.describe(id) + (owned ? " of " + Findings.owner(tag) : "");
  }
}
