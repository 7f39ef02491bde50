package dev.aguiwire.event;

import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.internal.declare.Discriminator;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One event of a run. Instances come from the {@code of} factory of each record, or from a decoder,
 * and are deeply immutable.
 *
 * <p>Later releases may add kinds, so a {@code switch} over them needs a {@code default}. On Java
 * 17, use an {@link EventVisitor}.
 */
@JacksonBinding
@Discriminator(member = "type", unknown = UnknownEvent.class)
@Schema(description = "One event of a run, sent from an agent to a user interface.")
public sealed interface Event permits TypedEvent, LaterEvent {

  /** Returns the kind of event. */
  EventType type();

  /** Returns what every event can carry. */
  EventBase base();

  /** Returns the subagent that sent the event or that it is about, or null if there is none. */
  default @Nullable SubagentRunId subagentRunId() {
    return null;
  }

  /** Returns when the event was made, by convention in milliseconds since the epoch, or null. */
  default @Nullable Long timestamp() {
    return base().timestamp();
  }

  /** Returns the foreign event that this one was made from, or null. */
  default @Nullable JsonValue rawEvent() {
    return base().rawEvent();
  }

  /** Returns the application's free data, or null. */
  default @Nullable JsonObject metadata() {
    return base().metadata();
  }

  /** Returns the members that this release does not know. */
  default JsonObject extensions() {
    return base().extensions();
  }

  /** Returns a copy with the given base. */
  Event withBase(EventBase base);

  /** Returns a copy with the given time, by convention in milliseconds since the epoch. */
  Event withTimestamp(long timestamp);

  /** Returns a copy with the given foreign event, or without one if null. */
  Event withRawEvent(@Nullable JsonValue rawEvent);

  /** Returns a copy with the given metadata, or without any if null. */
  Event withMetadata(@Nullable JsonObject metadata);

  /** Returns a copy with the given unknown members in place of its own. */
  Event withExtensions(JsonObject extensions);

  /** Calls the visitor's method for this kind of event, and returns its result. */
  <R extends @Nullable Object> R accept(EventVisitor<R> visitor);
}
