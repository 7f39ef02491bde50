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
 * Opens a reasoning message.
 *
 * @param messageId the message to open
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "REASONING_MESSAGE_START")
@Constant(member = "role", value = "reasoning", position = 2, protobuf = 4)
@Schema(description = "Opens a reasoning message.")
public record ReasoningMessageStartEvent(
    @Protobuf(3) @Schema(description = "The message to open.") MessageId messageId,
    @Protobuf(2) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<ReasoningMessageStartEvent> {

  /** Refuses what the schema forbids. */
  public ReasoningMessageStartEvent {
    Require.present(messageId, "messageId");
    EventBase.requireFits(base, ReasoningMessageStartEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static ReasoningMessageStartEvent of(MessageId messageId) {
    return new ReasoningMessageStartEvent(messageId, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static ReasoningMessageStartEvent of(String messageId) {
    return of(MessageId.of(messageId));
  }

  /** Returns a copy with the given {@code messageId}. */
  public ReasoningMessageStartEvent withMessageId(MessageId messageId) {
    return new ReasoningMessageStartEvent(messageId, subagentRunId, base);
  }

  /** Returns a copy with the given {@code messageId}. */
  public ReasoningMessageStartEvent withMessageId(String messageId) {
    return withMessageId(MessageId.of(messageId));
  }

  @Override
  public ReasoningMessageStartEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new ReasoningMessageStartEvent(messageId, subagentRunId, base);
  }

  @Override
  public ReasoningMessageStartEvent withBase(EventBase base) {
    return new ReasoningMessageStartEvent(messageId, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.REASONING_MESSAGE_START;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitReasoningMessageStart(this);
  }
}
