package dev.aguiwire.event;

import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.internal.Require;
import dev.aguiwire.message.Message;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Restates the conversation. Held messages that it lacks are dropped.
 *
 * @param messages all the messages that the producer owns, in order
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "MESSAGES_SNAPSHOT")
@Schema(description = "Restates the conversation. Held messages that it lacks are dropped.")
public record MessagesSnapshotEvent(
    @Protobuf(2) @Schema(description = "All the messages that the producer owns, in order.")
        List<Message> messages,
    EventBase base)
    implements TypedEvent<MessagesSnapshotEvent> {

  /** Refuses what the schema forbids, and copies each list. */
  public MessagesSnapshotEvent {
    messages = Require.list(messages, "messages");
    EventBase.requireFits(base, MessagesSnapshotEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static MessagesSnapshotEvent of(List<Message> messages) {
    return new MessagesSnapshotEvent(messages, EventBase.EMPTY);
  }

  /** Returns a copy with the given {@code messages}. */
  public MessagesSnapshotEvent withMessages(List<Message> messages) {
    return new MessagesSnapshotEvent(messages, base);
  }

  @Override
  public MessagesSnapshotEvent withBase(EventBase base) {
    return new MessagesSnapshotEvent(messages, base);
  }

  @Override
  public EventType type() {
    return EventType.MESSAGES_SNAPSHOT;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitMessagesSnapshot(this);
  }
}
