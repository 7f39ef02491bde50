package dev.aguiwire.codec.internal.jackson;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Map;

/**
 * The walk over a model value that feeds a generator of either line.
 *
 * @param <X> what the generator throws
 */
abstract class Tokens<X extends Exception> {
  /** The tokens that have no content. */
  enum Mark {
    START_OBJECT,
    END_OBJECT,
    START_ARRAY,
    END_ARRAY,
    TRUE,
    FALSE,
    NULL
  }

  /** What a text is written as. */
  enum TextAs {
    NAME,
    STRING,
    RAW,
    NUMBER
  }

  final void write(Object modelValue) throws X {
    JsonValue json = Bridge.toJson(modelValue);
    // This walk recurses, and trees and buffers have no bound of their own.
    if (json.depth() > Bridge.MAX_DEPTH) {
      throw refusal(
          "Cannot write " + modelValue.getClass().getSimpleName() + ": " + Bridge.TOO_DEEP);
    }
    value(json);
  }

  private void value(JsonValue value) throws X {
    if (value instanceof JsonObject object) {
      mark(Mark.START_OBJECT);
      for (Map.Entry<String, JsonValue> member : object.members().entrySet()) {
        text(TextAs.NAME, member.getKey());
        value(member.getValue());
      }
      mark(Mark.END_OBJECT);
    } else if (value instanceof JsonArray array) {
      mark(Mark.START_ARRAY);
      for (JsonValue element : array.elements()) {
        value(element);
      }
      mark(Mark.END_ARRAY);
    } else if (value instanceof JsonString text) {
      // Jackson leaves half a pair bare in a String, where the next encoding to UTF-8 loses it.
      if (writesJsonText() && hasLoneSurrogate(text.value())) {
        text(TextAs.RAW, fullyEscaped(text.value()));
      } else {
        text(TextAs.STRING, text.value());
      }
    } else if (value instanceof JsonNumber number) {
      number(number);
    } else if (value instanceof JsonBoolean flag) {
      mark(flag.value() ? Mark.TRUE : Mark.FALSE);
    } else {
      mark(Mark.NULL);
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

  private void decimal(JsonNumber number) throws X {
    if (endsInJsonText()) {
      text(TextAs.NUMBER, number.toString());
      return;
    }
    BigDecimal exact = exactValueOf(number);
    double nearest = number.doubleValue();
    BigDecimal ofDouble = Double.isFinite(nearest) ? BigDecimal.valueOf(nearest) : null;
    if (ofDouble == null || ofDouble.compareTo(exact) != 0) {
      fraction(exact);
    } else if (isBuffer()) {
      // A buffer keeps the spelling, and gives a double to whoever asks for any number.
      text(TextAs.NUMBER, number.toString());
    } else if (exact.scale() > ofDouble.scale()) {
      fraction(exact); // A double would drop the trailing zeros.
    } else {
      fraction(nearest);
    }
  }

  private BigDecimal exactValueOf(JsonNumber number) throws X {
    try {
      return number.bigDecimalValue();
    } catch (ArithmeticException beyondRange) {
      throw refusal("Cannot write a number: " + beyondRange.getMessage());
    }
  }

  private static boolean hasLoneSurrogate(String text) {
    return text.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE);
  }

  // Raw text bypasses the mapper's own escapes, so nothing that they might cover is left bare.
  private static String fullyEscaped(String text) {
    var json = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == ' ' || (c < 0x80 && Character.isLetterOrDigit(c))) {
        json.append(c);
      } else {
        json.append("\\u").append(HexFormat.of().toHexDigits(c));
      }
    }
    return json.append('"').toString();
  }

  abstract boolean writesJsonText();

  /** Looks through wrappers too. Trees and other formats refuse a number's text, or quote it. */
  abstract boolean endsInJsonText();

  abstract boolean isBuffer();

  abstract X refusal(String message);

  abstract void mark(Mark mark) throws X;

  abstract void text(TextAs kind, String text) throws X;

  /** Writes an integer that fits an int as one, which a tree or a binary format keeps. */
  abstract void integer(long value) throws X;

  abstract void integer(BigInteger value) throws X;

  abstract void fraction(double value) throws X;

  abstract void fraction(BigDecimal value) throws X;
}
