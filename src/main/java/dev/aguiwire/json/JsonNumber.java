package dev.aguiwire.json;

import dev.aguiwire.internal.Text;
import dev.aguiwire.internal.declare.JacksonBinding;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A JSON number of any size and precision.
 *
 * <p>It keeps the digits it was written with, and compares by value: {@code 1000} equals {@code
 * 1.0e3}. No method expands an exponent, so {@code 1e999999999} is as cheap as any other number.
 */
@JacksonBinding
public final class JsonNumber implements JsonValue, Comparable<JsonNumber> {
  private final long integer;

  /** The number as written, or null if that is just how {@link #integer} prints. */
  private final @Nullable String text;

  private JsonNumber(long integer, @Nullable String text) {
    this.integer = integer;
    this.text = text;
  }

  /** Returns this integer as a JSON number. */
  public static JsonNumber of(long value) {
    return new JsonNumber(value, null);
  }

  /**
   * Returns this double as a JSON number, with the digits of {@link Double#toString(double)}.
   *
   * @throws IllegalArgumentException if it is infinite or not a number
   */
  public static JsonNumber of(double value) {
    if (!Double.isFinite(value)) {
      throw new IllegalArgumentException("JSON has no number for " + value);
    }
    return new JsonNumber(0, Double.toString(value));
  }

  /** Returns this decimal as a JSON number, with all its digits. */
  public static JsonNumber of(BigDecimal value) {
    return new JsonNumber(0, value.toString());
  }

  /**
   * Returns the number with exactly these digits.
   *
   * @throws IllegalArgumentException if the text is not a JSON number
   */
  public static JsonNumber parse(String text) {
    if (!Decimal.isJsonNumber(text)) {
      throw new IllegalArgumentException("expected a JSON number but was " + Text.quote(text));
    }
    return new JsonNumber(0, text);
  }

  /** Returns whether the value is whole, however it is written: true for {@code 1.0e3}. */
  public boolean isInteger() {
    return text == null || Decimal.of(text).isInteger();
  }

  /** Returns whether the value is whole and in the range of a long. */
  public boolean isLong() {
    return text == null || Decimal.of(text).toLong() != null;
  }

  /**
   * Returns the value as a long.
   *
   * @throws ArithmeticException unless {@link #isLong()}
   */
  public long longValueExact() {
    if (text == null) {
      return integer;
    }
    Long exact = Decimal.of(text).toLong();
    if (exact == null) {
      throw new ArithmeticException(Text.quote(text) + " is not an integer that fits a long");
    }
    return exact;
  }

  /** Returns the nearest double, which is infinite if the value is beyond a double's range. */
  public double doubleValue() {
    return text == null ? (double) integer : Double.parseDouble(text);
  }

  /**
   * Returns the exact value.
   *
   * @throws ArithmeticException if the exponent is beyond the range of an int
   */
  public BigDecimal bigDecimalValue() {
    try {
      return text == null ? BigDecimal.valueOf(integer) : new BigDecimal(text);
    } catch (NumberFormatException e) {
      throw new ArithmeticException(
          Text.quote(toString()) + " is beyond the range of a BigDecimal");
    }
  }

  Number toNumber() {
    if (text == null || text.chars().allMatch(c -> c == '-' || Character.isDigit(c))) {
      if (!isLong()) {
        return new BigInteger(toString());
      }
      long whole = longValueExact();
      if (whole == (int) whole) {
        return (int) whole;
      }
      return whole;
    }
    double nearest = doubleValue();
    if (Double.isFinite(nearest) && equals(of(nearest))) {
      return nearest;
    }
    try {
      return bigDecimalValue();
    } catch (ArithmeticException beyondBigDecimal) {
      return nearest;
    }
  }

  @Override
  public long textLength() {
    if (text != null) {
      return text.length();
    }
    int length = integer < 0 ? 2 : 1;
    for (long rest = integer / 10; rest != 0; rest /= 10) {
      length++;
    }
    return length;
  }

  @Override
  public int compareTo(JsonNumber other) {
    if (text == null && other.text == null) {
      return Long.compare(integer, other.integer);
    }
    return Decimal.of(toString()).compareTo(Decimal.of(other.toString()));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JsonNumber that
        && ((text != null && text.equals(that.text)) || compareTo(that) == 0);
  }

  @Override
  public int hashCode() {
    if (text == null) {
      return Long.hashCode(integer);
    }
    Decimal decimal = Decimal.of(text);
    Long exact = decimal.toLong();
    return exact != null ? Long.hashCode(exact) : decimal.hashCode();
  }

  /** Returns the number as it was written. */
  @Override
  public String toString() {
    return text != null ? text : Long.toString(integer);
  }
}
