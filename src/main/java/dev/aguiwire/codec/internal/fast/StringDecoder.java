package dev.aguiwire.codec.internal.fast;

import dev.aguiwire.json.internal.ByteSearch;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Decodes JSON strings from UTF-8. Not safe to share between threads. */
final class StringDecoder {
  private static final int FIRST_CAPACITY = 64;
  private static final int KEPT_CAPACITY = 1 << 15;

  private char[] chars = new char[FIRST_CAPACITY];
  private int next;

  /** Returns the string whose text starts at {@code from}, or null if it is faulty or unended. */
  @Nullable String read(byte[] bytes, int from, int end) {
    int to = ByteSearch.plainTextEnd(bytes, from, end);
    if (to < end && bytes[to] == '"') {
      next = to + 1;
      return ascii(bytes, from, to);
    }
    try {
      return decode(bytes, from, end);
    } catch (Unusual faulty) {
      return null;
    }
  }

  @SuppressWarnings("deprecation") // For ASCII it is exact, and no more than a copy.
  static String ascii(byte[] bytes, int from, int to) {
    return new String(bytes, 0, from, to - from);
  }

  /** Returns a string that holds escapes or characters beyond ASCII, or throws {@link Unusual}. */
  String decode(byte[] bytes, int from, int end) {
    char[] out = chars;
    int count = 0;
    int at = from;
    while (at < end) {
      if (count > out.length - 2) {
        out = Arrays.copyOf(out, (int) Math.min(out.length * 2L, count + 2L + end - at));
      }
      int b = bytes[at++];
      if (b >= ' ' && b != '"' && b != '\\') {
        out[count++] = (char) b;
      } else if (b == '"') {
        next = at;
        if (out != chars && out.length <= KEPT_CAPACITY) {
          chars = out;
        }
        return new String(out, 0, count);
      } else if (b == '\\') {
        out[count++] = escape(bytes, at, end);
        at += bytes[at] == 'u' ? 5 : 1;
      } else {
        int length = Integer.numberOfLeadingZeros(~b << 24);
        count += Character.toChars(codePoint(bytes, at - 1, length, end), out, count);
        at += length - 1;
      }
    }
    throw Unusual.INPUT;
  }

  /** Returns the index after the closing quote of the last string. */
  int next() {
    return next;
  }

  private static char escape(byte[] bytes, int at, int end) {
    return switch (at < end ? bytes[at] : 0) {
      case '"', '\\', '/' -> (char) bytes[at];
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'b' -> '\b';
      case 'f' -> '\f';
      case 'u' -> hexadecimal(bytes, at + 1, end);
      default -> throw Unusual.INPUT;
    };
  }

  private static char hexadecimal(byte[] bytes, int from, int end) {
    int value = 0;
    for (int at = from; at < from + 4; at++) {
      if (at >= end || !HexFormat.isHexDigit(bytes[at] & 0xFF)) {
        throw Unusual.INPUT;
      }
      value = (value << 4) | HexFormat.fromHexDigit(bytes[at]);
    }
    return (char) value;
  }

  /** Decodes one UTF-8 sequence, which has to be the shortest for a scalar value. */
  private static int codePoint(byte[] bytes, int from, int length, int end) {
    if (length < 2 || length > 4 || length > end - from) {
      throw Unusual.INPUT;
    }
    int point = bytes[from] & (0x7F >> length);
    for (int at = from + 1; at < from + length; at++) {
      if ((bytes[at] & 0xC0) != 0x80) {
        throw Unusual.INPUT;
      }
      point = (point << 6) | (bytes[at] & 0x3F);
    }
    int least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
    boolean surrogate = point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE;
    if (point < least || point > Character.MAX_CODE_POINT || surrogate) {
      throw Unusual.INPUT;
    }
    return point;
  }
}
