package dev.aguiwire.codec.internal.fast;

import dev.aguiwire.event.AttributableEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventBase;
import dev.aguiwire.event.ReasoningMessageContentEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.json.internal.JsonOutput;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The shortest path, for the events that most of a stream is made of: those that open with a type,
 * an id and a delta, compact and in that order. An instance writes one stream.
 */
final class DeltaEvents {
  /** The index of the delta among the members, after the type and the id. */
  static final int DELTA_MEMBER = 2;

  private static final Literal TEXT = opening("TEXT_MESSAGE_CONTENT", "messageId");
  private static final Literal ARGUMENTS = opening("TOOL_CALL_ARGS", "toolCallId");
  private static final Literal REASONING = opening("REASONING_MESSAGE_CONTENT", "messageId");
  private static final Literal DELTA = Literal.of(",\"delta\":");
  private static final Literal TAG = Literal.of("\"subagentRunId\":");
  private static final ValueType SUBAGENT_ID = ValueType.of(SubagentRunId.class);
  private static final ValueType MESSAGE_ID = ValueType.of(MessageId.class);
  private static final ValueType CALL_ID = ValueType.of(ToolCallId.class);

  private final Head text = new Head(TEXT);
  private final Head arguments = new Head(ARGUMENTS);
  private final Head reasoning = new Head(REASONING);

  private static Literal opening(String type, String id) {
    return Literal.of("{\"type\":\"" + type + "\",\"" + id + "\":");
  }

  /**
   * Reads an event as far as the end of its delta, and returns it with only those members. Returns
   * null, with the cursor anywhere, if it is of another form.
   */
  static @Nullable Event readOpening(JsonCursor json, @Nullable TextCache ids) {
    boolean text = json.take(TEXT);
    if (text || json.take(REASONING)) {
      var id = ids == null ? MessageId.of(json.string()) : (MessageId) json.text(MESSAGE_ID, ids);
      if (json.take(DELTA)) {
        return text
            ? TextMessageContentEvent.of(id, json.string())
            : ReasoningMessageContentEvent.of(id, json.string());
      }
    } else if (json.take(ARGUMENTS)) {
      var id = ids == null ? ToolCallId.of(json.string()) : (ToolCallId) json.text(CALL_ID, ids);
      return json.take(DELTA) ? ToolCallArgsEvent.of(id, json.string()) : null;
    }
    return null;
  }

  /**
   * Reads the rest of an opening's event, after the comma, if that is only a subagent's tag.
   * Returns null, with the cursor anywhere, if it is not.
   */
  static @Nullable Event readTagged(Event opening, JsonCursor json, @Nullable TextCache ids) {
    if (!json.take(TAG) || json.peek() != '"') {
      return null;
    }
    var tag = (SubagentRunId) json.text(SUBAGENT_ID, ids);
    return json.peek() == '}' && !json.hasMore('}')
        ? ((AttributableEvent<?>) opening).withSubagentRunId(tag)
        : null;
  }

  /** Returns the constructor's arguments for an opening, to which further members can be added. */
  static @Nullable Object[] components(Event opening) {
    if (opening instanceof TextMessageContentEvent text) {
      return new @Nullable Object[] {text.messageId(), text.delta(), null, null};
    } else if (opening instanceof ToolCallArgsEvent arguments) {
      return new @Nullable Object[] {arguments.toolCallId(), arguments.delta(), null, null};
    }
    var reasoning = (ReasoningMessageContentEvent) opening;
    return new @Nullable Object[] {reasoning.messageId(), reasoning.delta(), null, null};
  }

  /** Writes the value and returns true, or writes nothing if it is of another form. */
  boolean write(Object value, JsonOutput out) {
    if (value instanceof TextMessageContentEvent e && e.subagentRunId() == null) {
      text.write(e.messageId().value(), e.delta(), e.base(), out);
    } else if (value instanceof ToolCallArgsEvent e && e.subagentRunId() == null) {
      arguments.write(e.toolCallId().value(), e.delta(), e.base(), out);
    } else if (value instanceof ReasoningMessageContentEvent e && e.subagentRunId() == null) {
      reasoning.write(e.messageId().value(), e.delta(), e.base(), out);
    } else {
      return false;
    }
    return true;
  }

  /** All that comes before the delta. Once an id has come twice in a row, it is kept encoded. */
  private static final class Head {
    private final byte[] opening;
    private @Nullable String id;
    private byte @Nullable [] encoded;

    Head(Literal opening) {
      this.opening = opening.bytes();
    }

    @SuppressWarnings("ReferenceEquality") // An empty base of its own only takes longer.
    void write(String nextId, String delta, EventBase base, JsonOutput out) {
      boolean repeated = nextId.equals(id);
      if (repeated && encoded != null) {
        out.raw(encoded);
      } else {
        int start = out.size();
        out.raw(opening).string(nextId).raw(DELTA.bytes());
        id = nextId;
        encoded = repeated ? Arrays.copyOfRange(out.buffer(), start, out.size()) : null;
      }
      if (base == EventBase.EMPTY) {
        out.string(delta).raw('}');
      } else {
        FastWriter.endEvent(base, out.string(delta).raw(','));
      }
    }
  }
}
