package dev.aguiwire.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventBase;
import dev.aguiwire.event.ReasoningMessageContentEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.json.JsonOutput;
import dev.aguiwire.internal.shape.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * The shortest path, for the events that most of a stream is made of: a type, an id and a delta,
 * compact and in that order. It is the one place where the codec names fields by hand.
 */
final class DeltaEvents {
  private static final Spelling TEXT = head("TEXT_MESSAGE_CONTENT", "messageId");
  private static final Spelling ARGUMENTS = head("TOOL_CALL_ARGS", "toolCallId");
  private static final Spelling REASONING = head("REASONING_MESSAGE_CONTENT", "messageId");
  private static final Spelling DELTA = new Spelling(",\"delta\":".getBytes(UTF_8));
  private static final Literal END = new Literal(new byte[] {'}'}, 0, 1);
  private static final ValueType MESSAGE_ID = ValueType.of(MessageId.class);
  private static final ValueType CALL_ID = ValueType.of(ToolCallId.class);

  private static final class Spelling {
    final byte[] bytes;
    final Literal literal;

    Spelling(byte[] bytes) {
      this.bytes = bytes;
      this.literal = new Literal(bytes, 0, bytes.length);
    }
  }

  private DeltaEvents() {}

  private static Spelling head(String type, String id) {
    return new Spelling(("{\"type\":\"" + type + "\",\"" + id + "\":").getBytes(UTF_8));
  }

  /** Returns the event, or null, with the cursor anywhere, if it is of another form. */
  static @Nullable Event read(JsonCursor json, @Nullable TextCache ids) {
    boolean text = json.take(TEXT.literal);
    if (text || json.take(REASONING.literal)) {
      var id = ids == null ? MessageId.of(json.string()) : (MessageId) json.text(MESSAGE_ID, ids);
      String delta = lastMember(json);
      if (delta != null) {
        return text
            ? TextMessageContentEvent.of(id, delta)
            : ReasoningMessageContentEvent.of(id, delta);
      }
    } else if (json.take(ARGUMENTS.literal)) {
      var id = ids == null ? ToolCallId.of(json.string()) : (ToolCallId) json.text(CALL_ID, ids);
      String delta = lastMember(json);
      return delta == null ? null : ToolCallArgsEvent.of(id, delta);
    }
    return null;
  }

  private static @Nullable String lastMember(JsonCursor json) {
    String delta = json.take(DELTA.literal) ? json.string() : null;
    return json.take(END) ? delta : null;
  }

  /** Writes the value and returns true, or writes nothing if it is of another form. */
  static boolean write(Object value, JsonOutput out) {
    if (value instanceof TextMessageContentEvent e && isBare(e.base(), e.subagentRunId())) {
      write(TEXT, e.messageId().value(), e.delta(), out);
    } else if (value instanceof ToolCallArgsEvent e && isBare(e.base(), e.subagentRunId())) {
      write(ARGUMENTS, e.toolCallId().value(), e.delta(), out);
    } else if (value instanceof ReasoningMessageContentEvent e
        && isBare(e.base(), e.subagentRunId())) {
      write(REASONING, e.messageId().value(), e.delta(), out);
    } else {
      return false;
    }
    return true;
  }

  private static void write(Spelling head, String id, String delta, JsonOutput out) {
    out.raw(head.bytes).string(id).raw(DELTA.bytes).string(delta).raw('}');
  }

  @SuppressWarnings("ReferenceEquality") // An empty base of its own only takes the longer path.
  private static boolean isBare(EventBase base, @Nullable Object subagentRunId) {
    return base == EventBase.EMPTY && subagentRunId == null;
  }
}
