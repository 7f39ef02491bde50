package dev.aguiwire.codec.internal.protobuf;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.codec.internal.protobuf.FieldCursor.Slice;
import dev.aguiwire.codec.internal.protobuf.WireField.Kind;
import dev.aguiwire.codec.internal.protobuf.WireField.Presence;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The reading of a protobuf event into its JSON form. Nothing is validated here: the result goes to
 * the same binder as JSON does, so an event gets one verdict on both transports.
 */
public final class ProtobufDecoder {
  private ProtobufDecoder() {}

  /**
   * Reads one message, without its length prefix. An event of an unknown kind has no name on this
   * wire, and gets the type {@code PROTOBUF_FIELD_} and its number.
   *
   * @throws SyntaxException if the bytes are not an event message
   */
  public static JsonValue decode(byte[] bytes, int offset, int length, Limits limits) {
    EventArm arm = null;
    List<Slice> pieces = new ArrayList<>(1);
    FieldCursor field = new FieldCursor(List.of(new Slice(bytes, offset, length)));
    while (field.next()) {
      EventArm named = EventArm.ofNumber(field.number());
      if (named == null) {
        continue;
      }
      if (arm != null && arm.number() != named.number()) {
        throw new SyntaxException(
            "one event in a frame", arm.type() + " and " + named.type(), null);
      }
      arm = named;
      if (field.isDelimited()) {
        pieces.add(field.slice());
      }
    }
    if (arm == null) {
      return unknownEvent(new Slice(bytes, offset, length));
    }
    if (pieces.isEmpty()) {
      throw new SyntaxException("a message for " + arm.type(), "a field of another type", null);
    }
    var allowance = new Allowance(limits);
    JsonObject event = unfoldBase(arm, read(arm.message(), pieces, allowance));
    allowance.reachDepth(event.depth());
    allowance.reachLength(event.textLength());
    return event;
  }

  /** Only a well-formed message can be an event from a later version. */
  private static JsonObject unknownEvent(Slice envelope) {
    int number = 0;
    FieldCursor field = new FieldCursor(List.of(envelope));
    while (field.next()) {
      if (field.isDelimited()) {
        FieldCursor inner = new FieldCursor(List.of(field.slice()));
        while (inner.next()) {
          // Walking it is the check.
        }
        number = field.number();
      }
    }
    if (number == 0) {
      throw new SyntaxException("an event", "a protobuf frame that holds none", null);
    }
    return JsonObject.EMPTY.with("type", "PROTOBUF_FIELD_" + number);
  }

  private static JsonObject unfoldBase(EventArm arm, JsonObject fields) {
    String baseName = WireMessages.BASE;
    if (!(fields.get(baseName) instanceof JsonObject base)) {
      throw new SyntaxException("a base_event in " + arm.type(), "none", null);
    }
    if (!JsonNumber.of(arm.typeNumber()).equals(base.get("type"))) {
      throw new SyntaxException(
          arm.typeNumber() + " as the base_event type of " + arm.type(),
          String.valueOf(base.get("type")),
          "the producer uses the numbers of a draft from before 1.0");
    }
    JsonObject.Builder event = JsonObject.builder();
    base.forEach(event::put);
    fields.without(baseName).forEach(event::put);
    return event.put("type", arm.type()).build();
  }

  static JsonObject read(WireMessage message, List<Slice> pieces, Allowance allowance) {
    List<WireField> fields = message.fields();
    Collected[] collected = new Collected[fields.size()];
    FieldCursor cursor = new FieldCursor(pieces);
    while (cursor.next()) {
      int index = message.indexOf(cursor.number());
      if (index >= 0 && fields.get(index).wireType() == cursor.wireType()) {
        if (collected[index] == null) {
          collected[index] = new Collected(fields.get(index), allowance);
        }
        collected[index].add(cursor);
      }
    }
    JsonObject.Builder object = JsonObject.builder();
    for (int i = 0; i < collected.length; i++) {
      JsonValue value = collected[i] == null ? whenAbsent(fields.get(i)) : collected[i].value();
      if (value != null) {
        object.put(fields.get(i).name(), value);
      }
    }
    return message.mapping().toJson(object.build());
  }

  private static @Nullable JsonValue whenAbsent(WireField field) {
    if (field.presence() == Presence.PLAIN) {
      return field.kind() == Kind.STRING ? JsonString.of("") : JsonNumber.of(0);
    }
    return field.presence() == Presence.LIST ? JsonArray.EMPTY : null;
  }

  /** The occurrences of one field: a list takes each, a scalar the last, and a message merges. */
  private static final class Collected {
    private final WireField field;
    private final Allowance allowance;
    private final List<JsonValue> values = new ArrayList<>(0);
    private final List<Slice> pieces = new ArrayList<>(0);

    Collected(WireField field, Allowance allowance) {
      this.field = field;
      this.allowance = allowance;
    }

    void add(FieldCursor cursor) {
      if (!field.isRepeated()) {
        values.clear();
      }
      long before = allowance.length();
      switch (field.kind()) {
        case STRING -> values.add(JsonString.of(cursor.string()));
        case INTEGER -> values.add(JsonNumber.of(cursor.scalar()));
        case BOOLEAN -> values.add(JsonBoolean.of(cursor.scalar() != 0));
        case VALUE, STRUCT, MESSAGE -> {
          if (field.isRepeated()) {
            values.add(read(field.message(), List.of(cursor.slice()), allowance));
          } else {
            pieces.add(cursor.slice());
          }
        }
      }
      if (field.isRepeated()) {
        allowance.reachLength(before + values.get(values.size() - 1).textLength() + ",".length());
      }
    }

    @Nullable JsonValue value() {
      if (field.isRepeated()) {
        return JsonArray.of(values);
      }
      return switch (field.kind()) {
        case STRING, INTEGER, BOOLEAN -> values.get(0);
        case VALUE -> FreeJsonReader.value(pieces, allowance);
        case STRUCT -> FreeJsonReader.struct(pieces, allowance);
        case MESSAGE -> read(field.message(), pieces, allowance);
      };
    }
  }
}
