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
 * Closes a span of reasoning.
 *
 * @param messageId the id of the open span
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "REASONING_END")
@Schema(description = "Closes a span of reasoning.")
public record ReasoningEndEvent(
    @Protobuf(3) @Schema(description = "The id of the open span.") MessageId messageId,
    @Protobuf(2) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<ReasoningEndEvent> {

  /** Refuses what the schema forbids. */
  public ReasoningEndEvent {
    Require.present(messageId, "messageId");
    EventBase.requireFits(base, ReasoningEndEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static ReasoningEndEvent of(MessageId messageId) {
    return new ReasoningEndEvent(messageId, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static ReasoningEndEvent of(String messageId) {
    return of(MessageId.of(messageId));
  }

  /** Returns a copy with the given {@code messageId}. */
  public ReasoningEndEvent withMessageId(MessageId messageId) {
    return new ReasoningEndEvent(messageId, subagentRunId, base);
  }

  /** Returns a copy with the given {@code messageId}. */
  public ReasoningEndEvent withMessageId(String messageId) {
    return withMessageId(MessageId.of(messageId));
  }

  @Override
  public ReasoningEndEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new ReasoningEndEvent(messageId, subagentRunId, base);
  }

  @Override
  public ReasoningEndEvent withBase(EventBase base) {
    return new ReasoningEndEvent(messageId, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.REASONING_END;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitReasoningEnd(this);
  }
}
