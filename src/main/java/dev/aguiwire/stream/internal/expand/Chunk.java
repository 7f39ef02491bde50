package dev.aguiwire.stream.internal.expand;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventBase;
import dev.aguiwire.event.ReasoningMessageChunkEvent;
import dev.aguiwire.event.ReasoningMessageContentEvent;
import dev.aguiwire.event.ReasoningMessageStartEvent;
import dev.aguiwire.event.TextMessageChunkEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.TextMessageRole;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.event.ToolCallChunkEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.Findings;
import dev.aguiwire.stream.internal.account.ItemKind;
import org.jspecify.annotations.Nullable;

/**
 * One view of the three chunk events.
 *
 * @param name a text message's speaker, or a call's tool
 */
record Chunk(
    ItemKind kind,
    @Nullable String id,
    @Nullable String delta,
    @Nullable TextMessageRole role,
    @Nullable String name,
    @Nullable MessageId parent,
    Event event) {

  /** The view of an event, or null if it is no chunk. */
  static @Nullable Chunk of(Event event) {
    if (event instanceof TextMessageChunkEvent e) {
      String id = e.messageId() == null ? null : e.messageId().value();
      return new Chunk(ItemKind.TEXT, id, e.delta(), e.role(), e.name(), null, e);
    } else if (event instanceof ToolCallChunkEvent e) {
      String id = e.toolCallId() == null ? null : e.toolCallId().value();
      return new Chunk(
          ItemKind.TOOL_CALL, id, e.delta(), null, e.toolCallName(), e.parentMessageId(), e);
    } else if (event instanceof ReasoningMessageChunkEvent e) {
      String id = e.messageId() == null ? null : e.messageId().value();
      return new Chunk(ItemKind.REASONING, id, e.delta(), null, null, null, e);
    }
    return null;
  }

  @Nullable SubagentRunId tag() {
    return event.subagentRunId();
  }

  /** The finding for a chunk that lacks what it takes to open an item, or null. */
  @Nullable Finding judgeAsOpener() {
    boolean nameless = kind == ItemKind.TOOL_CALL && name == null;
    if (id != null && !nameless) {
      return null;
    }
    Rule rule =
        switch (kind) {
          case TEXT -> Rule.TEXT_CHUNK_FIRST_NEEDS_ID;
          case TOOL_CALL -> Rule.TOOL_CHUNK_FIRST_NEEDS_ID_AND_NAME;
          default -> Rule.REASONING_CHUNK_FIRST_NEEDS_ID;
        };
    String pointer = id == null ? kind.idPointer : "/toolCallName";
    return Findings.fatal(
        rule,
        pointer,
        "%s has no %s, and no chunked %s is open for it to continue"
            .formatted(
                event.type().value(),
                pointer.substring(1),
                id == null ? kind.noun : kind.describe(id)));
  }

  /** The finding for a continuation that contradicts the chunk which opened its item, or null. */
  @Nullable Finding judgeAgainst(Chunk opener) {
    if (role != null && !role.equals(opener.roleOrDefault())) {
      return contradiction("role", role.value(), opener.roleOrDefault().value());
    }
    if (name != null && !name.equals(opener.name)) {
      return contradiction(kind == ItemKind.TEXT ? "name" : "toolCallName", name, opener.name);
    }
    if (parent != null && !parent.equals(opener.parent)) {
      return contradiction(
          "parentMessageId", parent.value(), opener.parent == null ? null : opener.parent.value());
    }
    return null;
  }

  private Finding contradiction(String field, String found, @Nullable String settled) {
    return Findings.fatal(
        Rule.CHUNK_REPEAT_AGREES,
        "/" + field,
        "the chunk has %s %s, but the %s it continues was opened with %s"
            .formatted(field, quote(found), kind.noun, settled == null ? "none" : quote(settled)));
  }

  private TextMessageRole roleOrDefault() {
    return requireNonNullElse(role, TextMessageRole.ASSISTANT);
  }

  Event start(String itemId) {
    EventBase base = base(null);
    return switch (kind) {
      case TEXT ->
          new TextMessageStartEvent(MessageId.of(itemId), roleOrDefault(), name, tag(), base);
      case TOOL_CALL ->
          new ToolCallStartEvent(
              ToolCallId.of(itemId), requireNonNullElse(name, ""), parent, tag(), base);
      default -> new ReasoningMessageStartEvent(MessageId.of(itemId), tag(), base);
    };
  }

  /** Whether there is anything for a content event to carry that a start has not carried. */
  boolean hasContent(boolean opens) {
    return delta != null || event.rawEvent() != null || (!opens && event.metadata() != null);
  }

  Event content(String itemId, @Nullable SubagentRunId owner) {
    String text = requireNonNullElse(delta, "");
    EventBase base = base(event.rawEvent());
    return switch (kind) {
      case TEXT -> new TextMessageContentEvent(MessageId.of(itemId), text, owner, base);
      case TOOL_CALL -> new ToolCallArgsEvent(ToolCallId.of(itemId), text, owner, base);
      default -> new ReasoningMessageContentEvent(MessageId.of(itemId), text, owner, base);
    };
  }

  private EventBase base(@Nullable JsonValue rawEvent) {
    JsonObject metadata = event.metadata();
    return rawEvent == null && metadata == null
        ? EventBase.EMPTY
        : new EventBase(null, rawEvent, metadata, JsonObject.EMPTY);
  }
}
