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
 * Closes a reasoning message.
 *
 * @param messageId the open message
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "REASONING_MESSAGE_END")
@Schema(description = "Closes a reasoning message.")
public record ReasoningMessageEndEvent(
    @Protobuf(3) @Schema(description = "The open message.") MessageId messageId,
    @Protobuf(2) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<ReasoningMessageEndEvent> {

  /** Refuses what the schema forbids. */
  public ReasoningMessageEndEvent {
    Require.present(messageId, "messageId");
    EventBase.requireFits(base, ReasoningMessageEndEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static ReasoningMessageEndEvent of(MessageId messageId) {
    return new ReasoningMessageEndEvent(messageId, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static ReasoningMessageEndEvent of(String messageId) {
    return of(MessageId.of(messageId));
  }

  /** Returns a copy with the given {@code messageId}. */
  public ReasoningMessageEndEvent withMessageId(MessageId messageId) {
    return new ReasoningMessageEndEvent(messageId, subagentRunId, base);
  }

  /** Returns a copy with the given {@code messageId}. */
  public ReasoningMessageEndEvent withMessageId(String messageId) {
    return withMessageId(MessageId.of(messageId));
  }

  @Override
  public ReasoningMessageEndEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new ReasoningMessageEndEvent(messageId, subagentRunId, base);
  }

  @Override
  public ReasoningMessageEndEvent withBase(EventBase base) {
    return new ReasoningMessageEndEvent(messageId, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.REASONING_MESSAGE_END;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitReasoningMessageEnd(this);
  }
}
