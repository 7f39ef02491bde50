package dev.aguiwire.event;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a reasoning message, in the short form that needs no start or end event.
 *
 * @param messageId the message, which its first chunk has to name; null if absent
 * @param delta the next piece of the text, which may be empty; null if absent
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "REASONING_MESSAGE_CHUNK")
@Schema(
    description =
        "A piece of a reasoning message, in the short form that needs no start or end " + "event.")
public record ReasoningMessageChunkEvent(
    @Protobuf(3) @Schema(description = "The message, which its first chunk has to name.")
        @Nullable MessageId messageId,
    @Protobuf(4) @Schema(description = "The next piece of the text, which may be empty.")
        @Nullable String delta,
    @Protobuf(2) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<ReasoningMessageChunkEvent> {

  /** Refuses what the schema forbids. */
  public ReasoningMessageChunkEvent {
    EventBase.requireFits(base, ReasoningMessageChunkEvent.class);
  }

  /** Returns an event with every field absent. */
  public static ReasoningMessageChunkEvent of() {
    return new ReasoningMessageChunkEvent(null, null, null, EventBase.EMPTY);
  }

  /** Returns a copy with the given {@code messageId}, or without one if null. */
  public ReasoningMessageChunkEvent withMessageId(@Nullable MessageId messageId) {
    return new ReasoningMessageChunkEvent(messageId, delta, subagentRunId, base);
  }

  /** Returns a copy with the given {@code messageId}. */
  public ReasoningMessageChunkEvent withMessageId(String messageId) {
    return withMessageId(MessageId.of(messageId));
  }

  /** Returns a copy with the given {@code delta}, or without one if null. */
  public ReasoningMessageChunkEvent withDelta(@Nullable String delta) {
    return new ReasoningMessageChunkEvent(messageId, delta, subagentRunId, base);
  }

  @Override
  public ReasoningMessageChunkEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new ReasoningMessageChunkEvent(messageId, delta, subagentRunId, base);
  }

  @Override
  public ReasoningMessageChunkEvent withBase(EventBase base) {
    return new ReasoningMessageChunkEvent(messageId, delta, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.REASONING_MESSAGE_CHUNK;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitReasoningMessageChunk(this);
  }
}
