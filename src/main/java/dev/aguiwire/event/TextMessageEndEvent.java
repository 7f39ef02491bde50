package dev.aguiwire.event;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Closes a text message.
 *
 * @param messageId the open message
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "TEXT_MESSAGE_END")
@Schema(description = "Closes a text message.")
public record TextMessageEndEvent(
    @Protobuf(2) @Schema(description = "The open message.") MessageId messageId,
    @Protobuf(3) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<TextMessageEndEvent> {

  /** Refuses what the schema forbids. */
  public TextMessageEndEvent {
    Require.present(messageId, "messageId");
    EventBase.requireFits(base, TextMessageEndEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static TextMessageEndEvent of(MessageId messageId) {
    return new TextMessageEndEvent(messageId, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static TextMessageEndEvent of(String messageId) {
    return of(MessageId.of(messageId));
  }

  /** Returns a copy with the given {@code messageId}. */
  public TextMessageEndEvent withMessageId(MessageId messageId) {
    return new TextMessageEndEvent(messageId, subagentRunId, base);
  }

  /** Returns a copy with the given {@code messageId}. */
  public TextMessageEndEvent withMessageId(String messageId) {
    return withMessageId(MessageId.of(messageId));
  }

  @Override
  public TextMessageEndEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new TextMessageEndEvent(messageId, subagentRunId, base);
  }

  @Override
  public TextMessageEndEvent withBase(EventBase base) {
    return new TextMessageEndEvent(messageId, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.TEXT_MESSAGE_END;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitTextMessageEnd(this);
  }
}
