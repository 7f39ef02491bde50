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
 * Opens a text message, or opens a closed one again to add to it.
 *
 * @param messageId the message to open
 * @param role whom it is from, which is the assistant unless stated; null if absent
 * @param name a label for the speaker; null if absent
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "TEXT_MESSAGE_START")
@Schema(description = "Opens a text message, or opens a closed one again to add to it.")
public record TextMessageStartEvent(
    @Protobuf(2) @Schema(description = "The message to open.") MessageId messageId,
    @Protobuf(3)
        @Schema(
            description = "Whom it is from, which is the assistant unless stated.",
            defaultValue = "assistant")
        @Nullable TextMessageRole role,
    @Protobuf(4) @Schema(description = "A label for the speaker.") @Nullable String name,
    @Protobuf(5) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<TextMessageStartEvent> {

  /** Refuses what the schema forbids. */
  public TextMessageStartEvent {
    Require.present(messageId, "messageId");
    EventBase.requireFits(base, TextMessageStartEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static TextMessageStartEvent of(MessageId messageId) {
    return new TextMessageStartEvent(messageId, null, null, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static TextMessageStartEvent of(String messageId) {
    return of(MessageId.of(messageId));
  }

  /** Returns a copy with the given {@code messageId}. */
  public TextMessageStartEvent withMessageId(MessageId messageId) {
    return new TextMessageStartEvent(messageId, role, name, subagentRunId, base);
  }

  /** Returns a copy with the given {@code messageId}. */
  public TextMessageStartEvent withMessageId(String messageId) {
    return withMessageId(MessageId.of(messageId));
  }

  /** Returns a copy with the given {@code role}, or without one if null. */
  public TextMessageStartEvent withRole(@Nullable TextMessageRole role) {
    return new TextMessageStartEvent(messageId, role, name, subagentRunId, base);
  }

  /** Returns a copy with the given {@code name}, or without one if null. */
  public TextMessageStartEvent withName(@Nullable String name) {
    return new TextMessageStartEvent(messageId, role, name, subagentRunId, base);
  }

  @Override
  public TextMessageStartEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new TextMessageStartEvent(messageId, role, name, subagentRunId, base);
  }

  @Override
  public TextMessageStartEvent withBase(EventBase base) {
    return new TextMessageStartEvent(messageId, role, name, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.TEXT_MESSAGE_START;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitTextMessageStart(this);
  }
}
