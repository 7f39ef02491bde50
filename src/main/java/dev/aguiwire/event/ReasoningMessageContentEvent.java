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
 * Adds text to an open reasoning message.
 *
 * @param messageId the open message
 * @param delta the next piece of the text, which may be empty
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "REASONING_MESSAGE_CONTENT")
@Schema(description = "Adds text to an open reasoning message.")
public record ReasoningMessageContentEvent(
    @Protobuf(3) @Schema(description = "The open message.") MessageId messageId,
    @Protobuf(4) @Schema(description = "The next piece of the text, which may be empty.")
        String delta,
    @Protobuf(2) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<ReasoningMessageContentEvent> {

  /** Refuses what the schema forbids. */
  public ReasoningMessageContentEvent {
    Require.present(messageId, "messageId");
    Require.present(delta, "delta");
    EventBase.requireFits(base, ReasoningMessageContentEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static ReasoningMessageContentEvent of(MessageId messageId, String delta) {
    return new ReasoningMessageContentEvent(messageId, delta, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static ReasoningMessageContentEvent of(String messageId, String delta) {
    return of(MessageId.of(messageId), delta);
  }

  /** Returns a copy with the given {@code messageId}. */
  public ReasoningMessageContentEvent withMessageId(MessageId messageId) {
    return new ReasoningMessageContentEvent(messageId, delta, subagentRunId, base);
  }

  /** Returns a copy with the given {@code messageId}. */
  public ReasoningMessageContentEvent withMessageId(String messageId) {
    return withMessageId(MessageId.of(messageId));
  }

  /** Returns a copy with the given {@code delta}. */
  public ReasoningMessageContentEvent withDelta(String delta) {
    return new ReasoningMessageContentEvent(messageId, delta, subagentRunId, base);
  }

  @Override
  public ReasoningMessageContentEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new ReasoningMessageContentEvent(messageId, delta, subagentRunId, base);
  }

  @Override
  public ReasoningMessageContentEvent withBase(EventBase base) {
    return new ReasoningMessageContentEvent(messageId, delta, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.REASONING_MESSAGE_CONTENT;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitReasoningMessageContent(this);
  }
}
