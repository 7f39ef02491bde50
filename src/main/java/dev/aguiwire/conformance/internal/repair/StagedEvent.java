package dev.aguiwire.conformance.internal.repair;

import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.event.EventType;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import org.jspecify.annotations.Nullable;

/**
 * One event on its way through the stages.
 *
 * @param json its members; none for a frame that is no JSON object
 * @param original what it arrived as, which goes out in its place; null once it is changed
 * @param index its place in the source, or that of the event that it was made for
 * @param line its line in the source, or 0
 * @param id its SSE id
 */
public record StagedEvent(
    JsonObject json, @Nullable Object original, long index, long line, @Nullable String id) {

  /** Returns an entry for JSON as it arrived. */
  public static StagedEvent of(@Nullable JsonValue json, Object original, long index, long line) {
    JsonObject members = json instanceof JsonObject object ? object : JsonObject.EMPTY;
    return new StagedEvent(
        members, original, index, line, original instanceof Frame frame ? frame.id() : null);
  }

  /** Returns an entry at the same place that holds other JSON. */
  StagedEvent with(JsonObject changed) {
    return new StagedEvent(changed, null, index, line, id);
  }

  /** Returns this event inside a RAW event, where it is kept and has no effect. */
  StagedEvent asRaw() {
    return with(
        JsonObject.EMPTY.with("type", "RAW").with("event", json).with("source", "agui-repair"));
  }

  String type() {
    String type = text("type");
    return type == null ? "" : type;
  }

  boolean is(EventType type) {
    return type().equals(type.value());
  }

  /** A consumer drops an unknown event before it judges the order, so the stages pass over one. */
  boolean isKnown() {
    return EventType.of(type()).isKnown();
  }

  @Nullable String text(String member) {
    return json.get(member) instanceof JsonString string ? string.value() : null;
  }
}
