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
 * Adds text to an open message.
 *
 * @param messageId the open message
 * @param delta the next piece of the text, which may be empty
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "TEXT_MESSAGE_CONTENT")
@Schema(description = "Adds text to an open message.")
public record TextMessageContentEvent(
    @Protobuf(2) @Schema(description = "The open message.") MessageId messageId,
    @Protobuf(3) @Schema(description = "The next piece of the text, which may be empty.")
        String delta,
    @Protobuf(4) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<TextMessageContentEvent> {

  /** Refuses what the schema forbids. */
  public TextMessageContentEvent {
    Require.present(messageId, "messageId");
    Require.present(delta, "delta");
    EventBase.requireFits(base, TextMessageContentEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static TextMessageContentEvent of(MessageId messageId, String delta) {
    return new TextMessageContentEvent(messageId, delta, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static TextMessageContentEvent of(String messageId, String delta) {
    return of(MessageId.of(messageId), delta);
  }

  /** Returns a copy with the given {@code messageId}. */
  public TextMessageContentEvent withMessageId(MessageId messageId) {
    return new TextMessageContentEvent(messageId, delta, subagentRunId, base);
  }

  /** Returns a copy with the given {@code messageId}. */
  public TextMessageContentEvent withMessageId(String messageId) {
    return withMessageId(MessageId.of(messageId));
  }

  /** Returns a copy with the given {@code delta}. */
  public TextMessageContentEvent withDelta(String delta) {
    return new TextMessageContentEvent(messageId, delta, subagentRunId, base);
  }

  @Override
  public TextMessageContentEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new TextMessageContentEvent(messageId, delta, subagentRunId, base);
  }

  @Override
  public TextMessageContentEvent withBase(EventBase base) {
    return new TextMessageContentEvent(messageId, delta, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.TEXT_MESSAGE_CONTENT;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitTextMessageContent(this);
  }
}
