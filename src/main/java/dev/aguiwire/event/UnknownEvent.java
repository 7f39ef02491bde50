package dev.aguiwire.event;

import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.Require;
import org.jspecify.annotations.Nullable;

/**
 * An event of a type that this release does not know, kept so that it can be written back.
 *
 * @param json the whole object, its {@code type} included
 */
@JacksonBinding
public record UnknownEvent(JsonObject json) implements TypedEvent<UnknownEvent> {

  /** Refuses an object whose {@code type} is missing, not a string, empty, or a known one. */
  public UnknownEvent {
    Require.unknownVariant(json, Event.class);
    if (Require.discriminator(json, "type").isEmpty()) {
      throw new IllegalArgumentException("type must not be empty");
    }
  }

  @Override
  public EventType type() {
    return EventType.of(Require.discriminator(json, "type"));
  }

  /**
   * Returns the shared members that are well formed, with all others but the type as extensions.
   */
  @Override
  public EventBase base() {
    JsonObject rest = json.without("type");
    Long timestamp = Require.safeIntegerOrNull(json.get("timestamp"));
    JsonValue rawEvent = json.get("rawEvent") instanceof JsonNull ? null : json.get("rawEvent");
    JsonObject metadata = json.get("metadata") instanceof JsonObject object ? object : null;
    rest = timestamp == null ? rest : rest.without("timestamp");
    rest = rawEvent == null ? rest : rest.without("rawEvent");
    rest = metadata == null ? rest : rest.without("metadata");
    return new EventBase(timestamp, rawEvent, metadata, rest);
  }

  @Override
  public UnknownEvent withBase(EventBase base) {
    if (base.extensions().has("type")) {
      throw new IllegalArgumentException("extensions must not hold the known member \"type\"");
    }
    var members = JsonObject.builder().put("type", JsonString.of(type().value()));
    base.extensions().forEach(members::put);
    if (base.timestamp() != null) {
      members.put("timestamp", JsonNumber.of(base.timestamp()));
    }
    if (base.rawEvent() != null) {
      members.put("rawEvent", base.rawEvent());
    }
    if (base.metadata() != null) {
      members.put("metadata", base.metadata());
    }
    return new UnknownEvent(members.build());
  }

  @Override
  public @Nullable SubagentRunId subagentRunId() {
    return json.get("subagentRunId") instanceof JsonString id ? SubagentRunId.of(id.value()) : null;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitUnknown(this);
  }
}
