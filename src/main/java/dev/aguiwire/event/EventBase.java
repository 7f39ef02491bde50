package dev.aguiwire.event;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What every event can carry. On the wire these are members of the event itself.
 *
 * @param timestamp when the event was made, by convention in milliseconds since the epoch; null if
 *     absent
 * @param rawEvent the foreign event that this one was made from: any JSON but null; null if absent
 * @param metadata free data for the application; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@Schema(description = "What every event can carry.")
@JacksonBinding
public record EventBase(
    @Protobuf(2)
        @Schema(
            description = "When the event was made, by convention in milliseconds since the epoch.",
            minimum = "-" + Require.MAX_INTEGER_TEXT,
            maximum = Require.MAX_INTEGER_TEXT)
        @Nullable Long timestamp,
    @Protobuf(3)
        @Schema(description = "The foreign event that this one was made from: any JSON but null.")
        @Nullable JsonValue rawEvent,
    @Protobuf(4) @Schema(description = "Free data for the application.")
        @Nullable JsonObject metadata,
    JsonObject extensions) {

  /** The base with nothing in it. */
  public static final EventBase EMPTY = new EventBase(null, null, null, JsonObject.EMPTY);

  /** The description of the {@code subagentRunId} of each {@link AttributableEvent}. */
  static final String SENDER = "The subagent that sent this, where that is not the parent agent.";

  /** Refuses what the schema forbids. */
  public EventBase {
    Require.safeInteger(timestamp, "timestamp");
    Require.notJsonNull(rawEvent, "rawEvent");
    Require.present(extensions, "extensions");
  }

  /** Returns a copy with the given time, or without one if null. */
  public EventBase withTimestamp(@Nullable Long timestamp) {
    return new EventBase(timestamp, rawEvent, metadata, extensions);
  }

  /** Returns a copy with the given time. */
  public EventBase withTimestamp(long timestamp) {
    return withTimestamp(Long.valueOf(timestamp));
  }

  /** Returns a copy with the given foreign event, or without one if null. */
  public EventBase withRawEvent(@Nullable JsonValue rawEvent) {
    return new EventBase(timestamp, rawEvent, metadata, extensions);
  }

  /** Returns a copy with the given metadata, or without any if null. */
  public EventBase withMetadata(@Nullable JsonObject metadata) {
    return new EventBase(timestamp, rawEvent, metadata, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public EventBase withExtensions(JsonObject extensions) {
    return new EventBase(timestamp, rawEvent, metadata, extensions);
  }

  /** Refuses extensions that the event knows, and a null subagent tag even where it is unknown. */
  static void requireFits(EventBase base, Class<? extends Record> event) {
    Require.onlyUnknown(Require.present(base, "base").extensions, event);
    Require.notJsonNull(base.extensions.get(Require.SUBAGENT_TAG), Require.SUBAGENT_TAG);
  }
}
