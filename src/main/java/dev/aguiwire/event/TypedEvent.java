package dev.aguiwire.event;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import org.jspecify.annotations.Nullable;

/**
 * An event whose shared {@code with} methods return its own type. Every event is one.
 *
 * @param <E> the record that implements this
 */
@JacksonBinding
public sealed interface TypedEvent<E extends TypedEvent<E>> extends Event
    permits AttributableEvent,
        MessagesSnapshotEvent,
        RunStartedEvent,
        RunFinishedEvent,
        RunErrorEvent,
        SubagentStartedEvent,
        SubagentFinishedEvent,
        SubagentErrorEvent,
        UnknownEvent {

  @Override
  E withBase(EventBase base);

  @Override
  default E withTimestamp(long timestamp) {
    return withBase(base().withTimestamp(timestamp));
  }

  @Override
  default E withRawEvent(@Nullable JsonValue rawEvent) {
    return withBase(base().withRawEvent(rawEvent));
  }

  @Override
  default E withMetadata(@Nullable JsonObject metadata) {
    return withBase(base().withMetadata(metadata));
  }

  @Override
  default E withExtensions(JsonObject extensions) {
    return withBase(base().withExtensions(extensions));
  }
}
