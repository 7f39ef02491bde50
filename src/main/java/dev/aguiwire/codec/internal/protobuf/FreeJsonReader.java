package dev.aguiwire.codec.internal.protobuf;

import static dev.aguiwire.codec.internal.protobuf.FreeJsonFields.BOOLEAN;
import static dev.aguiwire.codec.internal.protobuf.FreeJsonFields.ENTRY;
import static dev.aguiwire.codec.internal.protobuf.FreeJsonFields.ENTRY_KEY;
import static dev.aguiwire.codec.internal.protobuf.FreeJsonFields.ENTRY_VALUE;
import static dev.aguiwire.codec.internal.protobuf.FreeJsonFields.LIST;
import static dev.aguiwire.codec.internal.protobuf.FreeJsonFields.NULL;
import static dev.aguiwire.codec.internal.protobuf.FreeJsonFields.NUMBER;
import static dev.aguiwire.codec.internal.protobuf.FreeJsonFields.STRING;
import static dev.aguiwire.codec.internal.protobuf.FreeJsonFields.STRUCT;

import com.google.protobuf.WireFormat;
import dev.aguiwire.codec.internal.protobuf.FieldCursor.Slice;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberOutput;

/** The reading of one google.protobuf.Value or Struct, without recursion. */
final class FreeJsonReader {
  private static final double LARGEST_EXACT_INTEGER = 0x1p53;

  private final Allowance allowance;
  private final Deque<Open> open = new ArrayDeque<>();

  private FreeJsonReader(Allowance allowance) {
    this.allowance = allowance;
  }

  /** Returns the JSON of a Value, or null if none of its fields is set. */
  static @Nullable JsonValue value(List<Slice> pieces, Allowance allowance) {
    FreeJsonReader reader = new FreeJsonReader(allowance);
    JsonValue scalar = reader.scalarOrOpen(pieces);
    return reader.open.isEmpty() ? scalar : reader.finish();
  }

  static JsonValue struct(List<Slice> pieces, Allowance allowance) {
    FreeJsonReader reader = new FreeJsonReader(allowance);
    reader.push(pieces, true);
    return reader.finish();
  }

  private JsonValue finish() {
    while (true) {
      Open container = open.element();
      if (!container.entries.next()) {
        JsonValue closed = open.pop().close();
        if (open.isEmpty()) {
          return closed;
        }
        open.element().add(closed);
      } else if (container.entries.number() == ENTRY && container.entries.isDelimited()) {
        List<Slice> pieces = container.enter();
        JsonValue scalar = pieces.isEmpty() ? null : scalarOrOpen(pieces);
        if (open.element() == container) {
          container.add(scalar);
        }
      }
    }
  }

  /** Reads a Value's oneof, of which the last field counts. An object or array is only opened. */
  private @Nullable JsonValue scalarOrOpen(List<Slice> pieces) {
    JsonValue scalar = null;
    List<Slice> container = new ArrayList<>(0);
    int kind = 0;
    FieldCursor field = new FieldCursor(pieces);
    while (field.next()) {
      if (field.wireType() != wireTypeOf(field.number())) {
        continue;
      }
      if (field.number() != kind) {
        container.clear();
      }
      kind = field.number();
      switch (kind) {
        case NULL -> scalar = JsonNull.INSTANCE;
        case NUMBER -> scalar = number(Double.longBitsToDouble(field.scalar()));
        case STRING -> scalar = JsonString.of(field.string());
        case BOOLEAN -> scalar = JsonBoolean.of(field.scalar() != 0);
        default -> container.add(field.slice());
      }
    }
    if (container.isEmpty()) {
      return scalar;
    }
    push(container, kind == STRUCT);
    return null;
  }

  private static int wireTypeOf(int number) {
    return switch (number) {
      case NULL, BOOLEAN -> WireFormat.WIRETYPE_VARINT;
      case NUMBER -> WireFormat.WIRETYPE_FIXED64;
      case STRING, STRUCT, LIST -> WireFormat.WIRETYPE_LENGTH_DELIMITED;
      default -> -1;
    };
  }

  private static JsonValue number(double value) {
    if (!Double.isFinite(value)) {
      return JsonNull.INSTANCE; // What the same JavaScript producer would send as JSON.
    }
    if (value == Math.rint(value) && Math.abs(value) <= LARGEST_EXACT_INTEGER) {
      return JsonNumber.of((long) value);
    }
    // Before Java 19, Double.toString does not always give the shortest digits.
    return JsonNumber.parse(NumberOutput.toString(value, true));
  }

  private void push(List<Slice> pieces, boolean object) {
    allowance.reachDepth(open.size() + 1);
    open.push(new Open(pieces, object));
  }

  /** An object or array with entries left to read. */
  private final class Open {
    final FieldCursor entries;
    private final JsonObject.@Nullable Builder members;
    private final List<JsonValue> elements = new ArrayList<>(0);
    private String key = "";
    private long length = allowance.length();

    Open(List<Slice> pieces, boolean object) {
      entries = new FieldCursor(pieces);
      members = object ? JsonObject.builder() : null;
    }

    /** Returns the pieces of the current entry's Value, and notes its key. */
    List<Slice> enter() {
      if (members == null) {
        return List.of(entries.slice());
      }
      key = "";
      List<Slice> pieces = new ArrayList<>(1);
      FieldCursor field = new FieldCursor(List.of(entries.slice()));
      while (field.next()) {
        if (field.isDelimited() && field.number() == ENTRY_KEY) {
          key = field.string();
        } else if (field.isDelimited() && field.number() == ENTRY_VALUE) {
          pieces.add(field.slice());
        }
      }
      return pieces;
    }

    /** A Value with no field set is an absent member, but an element must keep its place. */
    void add(@Nullable JsonValue value) {
      if (members == null) {
        JsonValue element = value == null ? JsonNull.INSTANCE : value;
        elements.add(element);
        length += element.textLength() + ",".length();
      } else if (value != null) {
        members.put(key, value);
        length += key.length() + value.textLength() + "\"\":,".length();
      }
      allowance.reachLength(length);
    }

    JsonValue close() {
      return members != null ? members.build() : JsonArray.of(elements);
    }
  }
}
