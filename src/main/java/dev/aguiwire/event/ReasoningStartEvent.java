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
 * Opens a span of reasoning, which may hold several reasoning messages.
 *
 * @param messageId the id of the span
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "REASONING_START")
@Schema(description = "Opens a span of reasoning, which may hold several reasoning messages.")
public record ReasoningStartEvent(
    @Protobuf(3) @Schema(description = "The id of the span.") MessageId messageId,
    @Protobuf(2) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<ReasoningStartEvent> {

  /** Refuses what the schema forbids. */
  public ReasoningStartEvent {
    Require.present(messageId, "messageId");
    EventBase.requireFits(base, ReasoningStartEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static ReasoningStartEvent of(MessageId messageId) {
    return new ReasoningStartEvent(messageId, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static ReasoningStartEvent of(String messageId) {
    return of(MessageId.of(messageId));
  }

  /** Returns a copy with the given {@code messageId}. */
  public ReasoningStartEvent withMessageId(MessageId messageId) {
    return new ReasoningStartEvent(messageId, subagentRunId, base);
  }

  /** Returns a copy with the given {@code messageId}. */
  public ReasoningStartEvent withMessageId(String messageId) {
    return withMessageId(MessageId.of(messageId));
  }

  @Override
  public ReasoningStartEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new ReasoningStartEvent(messageId, subagentRunId, base);
  }

  @Override
  public ReasoningStartEvent withBase(EventBase base) {
    return new ReasoningStartEvent(messageId, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.REASONING_START;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitReasoningStart(this);
  }
}
