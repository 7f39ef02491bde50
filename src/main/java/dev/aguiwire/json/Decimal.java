package dev.aguiwire.json;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A number in the one form that each value has: sign × 0.digits × 10^exponent, with no zero at
 * either end of the digits. BigDecimal will not do, since JSON puts no bound on an exponent.
 */
record Decimal(int sign, String digits, BigInteger exponent) implements Comparable<Decimal> {
  private static final Decimal ZERO = new Decimal(0, "", BigInteger.ZERO);
  private static final BigInteger LONG_DIGITS = BigInteger.valueOf(19);

  static boolean isJsonNumber(String text) {
    int start = text.startsWith("-") ? 1 : 0;
    int end = skipDigits(text, start);
    if (end == start || (text.charAt(start) == '0' && end > start + 1)) {
      return false;
    }
    if (text.startsWith(".", end)) {
      start = end + 1;
      end = skipDigits(text, start);
      if (end == start) {
        return false;
      }
    }
    if (text.startsWith("e", end) || text.startsWith("E", end)) {
      start = end + (text.startsWith("+", end + 1) || text.startsWith("-", end + 1) ? 2 : 1);
      end = skipDigits(text, start);
    }
    return end > start && end == text.length();
  }

  private static int skipDigits(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    return at;
  }

  static Decimal of(String number) {
    int start = number.startsWith("-") ? 1 : 0;
    int point = skipDigits(number, start);
    int end = number.startsWith(".", point) ? skipDigits(number, point + 1) : point;
    String all =
        number.substring(start, point) + (end > point ? number.substring(point + 1, end) : "");
    int first = 0;
    int last = all.length();
    while (first < last && all.charAt(first) == '0') {
      first++;
    }
    while (first < last && all.charAt(last - 1) == '0') {
      last--;
    }
    if (first == last) {
      return ZERO;
    }
    BigInteger exponent = BigInteger.valueOf((long) point - start - first);
    if (end < number.length()) {
      exponent = exponent.add(new BigInteger(number.substring(end + 1)));
    }
    return new Decimal(start == 0 ? 1 : -1, all.substring(first, last), exponent);
  }

  boolean isInteger() {
    return exponent.compareTo(BigInteger.valueOf(digits.length())) >= 0;
  }

  @Nullable Long toLong() {
    if (!isInteger() || exponent.compareTo(LONG_DIGITS) > 0) {
      return null;
    }
    String zeros = "0".repeat(exponent.intValue() - digits.length());
    BigInteger whole = new BigInteger((sign < 0 ? "-0" : "0") + digits + zeros);
    return whole.bitLength() < Long.SIZE ? whole.longValue() : null;
  }

  @Override
  public int compareTo(Decimal other) {
    if (sign != other.sign) {
      return Integer.compare(sign, other.sign);
    }
    int byExponent = exponent.compareTo(other.exponent);
    return sign * (byExponent != 0 ? byExponent : Integer.signum(digits.compareTo(other.digits)));
  }
}
