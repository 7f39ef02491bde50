package dev.aguiwire.codec.internal.protobuf;

import dev.aguiwire.codec.internal.protobuf.WireField.Presence;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.function.Consumer;

/** The writer of one stream's events as protobuf messages, for one thread at a time. */
public final class ProtobufEncoder {
  /**
   * Where an event of an unknown type goes: the last field number there is, which no version will
   * reach. A consumer drops it with a warning, just as it would have done with the JSON.
   */
  private static final int UNKNOWN_EVENT = (1 << 29) - 1;

  private final SplitPairs splitPairs = new SplitPairs();

  /** Gives the event's message, without a length prefix, after any that had been held back. */
  public void encode(Event event, Consumer<byte[]> messages) {
    splitPairs.accept((JsonObject) Unbinder.toJson(event), json -> messages.accept(message(json)));
  }

  /** Returns the message for an event's JSON form, with no regard to the events around it. */
  static byte[] message(JsonObject event) {
    EventArm arm = EventArm.ofType(JsonMapping.text(event, "type"));
    if (arm == null) {
      return FieldWriter.write(out -> out.end(out.begin(UNKNOWN_EVENT)));
    }
    JsonObject withBase = event.with(WireMessages.BASE, event.with("type", arm.typeNumber()));
    return FieldWriter.write(out -> write(arm.number(), arm.message(), withBase, out));
  }

  static void write(int number, WireMessage message, JsonObject json, FieldWriter out) {
    int begun = out.begin(number);
    JsonObject members = message.mapping().toFields(json);
    for (WireField field : message.fields()) {
      JsonValue value = members.get(field.name());
      if (value != null && !field.isRepeated()) {
        write(field, value, out);
      } else if (value instanceof JsonArray array) {
        array.elements().forEach(element -> write(field, element, out));
      }
    }
    out.end(begun);
  }

  /** Only unknown material can be of another type than its field, and it is then left out. */
  private static void write(WireField field, JsonValue value, FieldWriter out) {
    int number = field.number();
    boolean keepsDefault = field.presence() != Presence.PLAIN;
    switch (field.kind()) {
      case STRING -> {
        if (value instanceof JsonString text && (keepsDefault || !text.value().isEmpty())) {
          out.string(number, text.value());
        }
      }
      case INTEGER -> {
        if (value instanceof JsonNumber n
            && n.isLong()
            && (keepsDefault || n.longValueExact() != 0)) {
          out.integer(number, n.longValueExact());
        }
      }
      case BOOLEAN -> {
        if (value instanceof JsonBoolean truth) {
          out.integer(number, truth.value() ? 1 : 0);
        }
      }
      case VALUE -> FreeJsonWriter.value(number, value, out);
      case STRUCT -> {
        if (value instanceof JsonObject object) {
          FreeJsonWriter.struct(number, object, out);
        }
      }
      case MESSAGE -> {
        if (value instanceof JsonObject object) {
          write(number, field.message(), object, out);
        }
      }
    }
  }
}
