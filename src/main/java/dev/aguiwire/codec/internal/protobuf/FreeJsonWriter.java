package dev.aguiwire.codec.internal.protobuf;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Map;

/** The writing of one google.protobuf.Value or Struct, without recursion. */
final class FreeJsonWriter {
  private final FieldWriter out;

  /** Iterators over entries still to write, and between them the messages still to end. */
  private final Deque<Object> pending = new ArrayDeque<>();

  private FreeJsonWriter(FieldWriter out) {
    this.out = out;
  }

  static void value(int number, JsonValue value, FieldWriter out) {
    FreeJsonWriter writer = new FreeJsonWriter(out);
    writer.beginValue(number, value);
    writer.finish();
  }

  static void struct(int number, JsonObject object, FieldWriter out) {
    FreeJsonWriter writer = new FreeJsonWriter(out);
    writer.beginStruct(number, object);
    writer.finish();
  }

  private void finish() {
    while (!pending.isEmpty()) {
      if (!(pending.element() instanceof Iterator<?> entries)) {
        out.end((Integer) pending.pop());
      } else if (entries.hasNext()) {
        beginEntry(entries.next());
      } else {
        pending.pop();
      }
    }
  }

  private void beginEntry(Object entry) {
    if (entry instanceof Map.Entry<?, ?> member) {
      pending.push(out.begin(FreeJsonFields.ENTRY));
      String key = (String) member.getKey();
      if (!key.isEmpty()) {
        out.string(FreeJsonFields.ENTRY_KEY, key);
      }
      beginValue(FreeJsonFields.ENTRY_VALUE, (JsonValue) member.getValue());
    } else {
      beginValue(FreeJsonFields.ENTRY, (JsonValue) entry);
    }
  }

  private void beginValue(int number, JsonValue value) {
    pending.push(out.begin(number));
    if (value instanceof JsonObject object) {
      beginStruct(FreeJsonFields.STRUCT, object);
    } else if (value instanceof JsonArray array) {
      pending.push(out.begin(FreeJsonFields.LIST));
      pending.push(array.elements().iterator());
    } else if (value instanceof JsonString string) {
      out.string(FreeJsonFields.STRING, string.value());
    } else if (value instanceof JsonNumber real) {
      // An infinity would not be a JSON number at the other end.
      double finite = Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, real.doubleValue()));
      out.real(FreeJsonFields.NUMBER, finite);
    } else if (value instanceof JsonBoolean truth) {
      out.integer(FreeJsonFields.BOOLEAN, truth.value() ? 1 : 0);
    } else {
      out.integer(FreeJsonFields.NULL, 0);
    }
  }

  private void beginStruct(int number, JsonObject object) {
    pending.push(out.begin(number));
    pending.push(object.members().entrySet().iterator());
  }
}
