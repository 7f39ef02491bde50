package dev.aguiwire.internal.jackson;

import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.math.BigInteger;
import java.util.Map;

/**
 * The walk over a model value that feeds a generator of either line.
 *
 * @param <X> what the generator throws
 */
abstract class Tokens<X extends Exception> {
  final void write(Object modelValue) throws X {
    value(Unbinder.toJson(modelValue));
  }

  private void value(JsonValue value) throws X {
    if (value instanceof JsonObject object) {
      startObject();
      for (Map.Entry<String, JsonValue> member : object.members().entrySet()) {
        name(member.getKey());
        value(member.getValue());
      }
      endObject();
    } else if (value instanceof JsonArray array) {
      startArray();
      for (JsonValue element : array.elements()) {
        value(element);
      }
      endArray();
    } else if (value instanceof JsonString text) {
      // Jackson leaves half a pair bare in a String, where the next encoding to UTF-8 loses it.
      if (writesJsonText() && hasLoneSurrogate(text.value())) {
        raw(text.toString());
      } else {
        string(text.value());
      }
    } else if (value instanceof JsonNumber number) {
      number(number);
    } else if (value instanceof JsonBoolean flag) {
      bool(flag.value());
    } else {
      nothing();
    }
  }

  // A token buffer takes any spelt-out number for a fraction, so integers go as integers.
  private void number(JsonNumber number) throws X {
    String text = number.toString();
    if (text.equals("-0") || text.chars().anyMatch(c -> c == '.' || c == 'e' || c == 'E')) {
      decimal(number);
    } else if (number.isLong()) {
      integer(number.longValueExact());
    } else {
      integer(new BigInteger(text));
    }
  }

  private static boolean hasLoneSurrogate(String text) {
    return text.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE);
  }

  abstract boolean writesJsonText();

  abstract void startObject() throws X;

  abstract void name(String name) throws X;

  abstract void endObject() throws X;

  abstract void startArray() throws X;

  abstract void endArray() throws X;

  abstract void string(String text) throws X;

  abstract void raw(String json) throws X;

  abstract void integer(long value) throws X;

  abstract void integer(BigInteger value) throws X;

  abstract void decimal(JsonNumber value) throws X;

  abstract void bool(boolean value) throws X;

  abstract void nothing() throws X;
}
