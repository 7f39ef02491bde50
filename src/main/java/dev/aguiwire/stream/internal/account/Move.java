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
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.stream.internal.Findings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an event does to an item.
 *
 * @param key what tells the item from others of its kind; a step's owner is part of it
 */
public record Move(
    ItemKind kind, Action action, String id, @Nullable SubagentRunId tag, String key) {
  private static final List<ItemKind> KINDS = List.of(ItemKind.values());

  /** The three things that can happen to an item. */
  public enum Action {
    OPEN,
    CONTINUE,
    CLOSE
  }

  Move(ItemKind kind, Action action, String id, @Nullable SubagentRunId tag) {
    this(kind, action, id, tag, keyOf(kind, id, tag));
  }

  /**
   * The move of an event that may be malformed, or null unless it names an item that it starts or
   * ends, or is a chunk of. A chunk counts as continuing.
   */
  public static @Nullable Move ofJson(JsonObject event) {
    String type = event.get("type") instanceof JsonString name ? name.value() : "";
    for (ItemKind kind : KINDS) {
      boolean opens = type.equals(kind.opener.value());
      boolean closes =
          type.equals(kind.closer.value())
              || (kind == ItemKind.SUBAGENT && type.equals("SUBAGENT_ERROR"));
      boolean isChunk =
          type.endsWith("_CHUNK") && kind.opener.value().equals(type.replace("_CHUNK", "_START"));
      if ((opens || closes || isChunk) && event.get(kind.idMember()) instanceof JsonString id) {
        SubagentRunId tag =
            event.get("subagentRunId") instanceof JsonString owner
                ? SubagentRunId.of(owner.value())
                : null;
        return new Move(
            kind, opens ? Action.OPEN : closes ? Action.CLOSE : Action.CONTINUE, id.value(), tag);
      }
    }
    return null;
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
      return opens(ItemKind.TEXT, e.messageId().value(), e.subagentRunId());
    } else if (event instanceof ToolCallStartEvent e) {
      return opens(ItemKind.TOOL_CALL, e.toolCallId().value(), e.subagentRunId());
    } else if (event instanceof ReasoningMessageStartEvent e) {
      return opens(ItemKind.REASONING, e.messageId().value(), e.subagentRunId());
    } else if (event instanceof ReasoningStartEvent e) {
      return opens(ItemKind.SPAN, e.messageId().value(), e.subagentRunId());
    } else if (event instanceof StepStartedEvent e) {
      return opens(ItemKind.STEP, e.stepName().value(), e.subagentRunId());
    } else if (event instanceof SubagentStartedEvent e) {
      return opens(ItemKind.SUBAGENT, e.subagentRunId().value(), e.subagentRunId());
    }
    return null;
  }

  private static @Nullable Move closing(Event event) {
    if (event instanceof TextMessageEndEvent e) {
      return closes(ItemKind.TEXT, e.messageId().value(), e.subagentRunId());
    } else if (event instanceof ToolCallEndEvent e) {
      return closes(ItemKind.TOOL_CALL, e.toolCallId().value(), e.subagentRunId());
    } else if (event instanceof ReasoningMessageEndEvent e) {
      return closes(ItemKind.REASONING, e.messageId().value(), e.subagentRunId());
    } else if (event instanceof ReasoningEndEvent e) {
      return closes(ItemKind.SPAN, e.messageId().value(), e.subagentRunId());
    } else if (event instanceof StepFinishedEvent e) {
      return closes(ItemKind.STEP, e.stepName().value(), e.subagentRunId());
    } else if (event instanceof SubagentFinishedEvent e) {
      return closes(ItemKind.SUBAGENT, e.subagentRunId().value(), e.subagentRunId());
    } else if (event instanceof SubagentErrorEvent e) {
      return closes(ItemKind.SUBAGENT, e.subagentRunId().value(), e.subagentRunId());
    }
    return null;
  }

  private static Move opens(ItemKind kind, String id, @Nullable SubagentRunId tag) {
    return new Move(kind, Action.OPEN, id, tag);
  }

  private static Move closes(ItemKind kind, String id, @Nullable SubagentRunId tag) {
    return new Move(kind, Action.CLOSE, id, tag);
  }

  static String keyOf(ItemKind kind, String id, @Nullable SubagentRunId tag) {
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
