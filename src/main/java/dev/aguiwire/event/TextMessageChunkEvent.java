package dev.aguiwire.event;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a text message, in the short form that needs no start or end event.
 *
 * @param messageId the message, which its first chunk has to name; null if absent
 * @param role whom it is from, which is the assistant unless stated; null if absent
 * @param delta the next piece of the text, which may be empty; null if absent
 * @param name a label for the speaker; null if absent
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "TEXT_MESSAGE_CHUNK")
@Schema(
    description = "A piece of a text message, in the short form that needs no start or end event.")
public record TextMessageChunkEvent(
    @Protobuf(2) @Schema(description = "The message, which its first chunk has to name.")
        @Nullable MessageId messageId,
    @Protobuf(3) @Schema(description = "Whom it is from, which is the assistant unless stated.")
        @Nullable TextMessageRole role,
    @Protobuf(4) @Schema(description = "The next piece of the text, which may be empty.")
        @Nullable String delta,
    @Protobuf(5) @Schema(description = "A label for the speaker.") @Nullable String name,
    @Protobuf(6) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<TextMessageChunkEvent> {

  /** Refuses what the schema forbids. */
  public TextMessageChunkEvent {
    EventBase.requireFits(base, TextMessageChunkEvent.class);
  }

  /** Returns an event with every field absent. */
  public static TextMessageChunkEvent of() {
    return new TextMessageChunkEvent(null, null, null, null, null, EventBase.EMPTY);
  }

  /** Returns a copy with the given {@code messageId}, or without one if null. */
  public TextMessageChunkEvent withMessageId(@Nullable MessageId messageId) {
    return new TextMessageChunkEvent(messageId, role, delta, name, subagentRunId, base);
  }

  /** Returns a copy with the given {@code messageId}. */
  public TextMessageChunkEvent withMessageId(String messageId) {
    return withMessageId(MessageId.of(messageId));
  }

  /** Returns a copy with the given {@code role}, or without one if null. */
  public TextMessageChunkEvent withRole(@Nullable TextMessageRole role) {
    return new TextMessageChunkEvent(messageId, role, delta, name, subagentRunId, base);
  }

  /** Returns a copy with the given {@code delta}, or without one if null. */
  public TextMessageChunkEvent withDelta(@Nullable String delta) {
    return new TextMessageChunkEvent(messageId, role, delta, name, subagentRunId, base);
  }

  /** Returns a copy with the given {@code name}, or without one if null. */
  public TextMessageChunkEvent withName(@Nullable String name) {
    return new TextMessageChunkEvent(messageId, role, delta, name, subagentRunId, base);
  }

  @Override
  public TextMessageChunkEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new TextMessageChunkEvent(messageId, role, delta, name, subagentRunId, base);
  }

  @Override
  public TextMessageChunkEvent withBase(EventBase base) {
    return new TextMessageChunkEvent(messageId, role, delta, name, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.TEXT_MESSAGE_CHUNK;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitTextMessageChunk(this);
  }
}
