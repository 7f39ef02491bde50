package dev.aguiwire.internal.json;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Searches in byte arrays, eight bytes at a time. Subtracting a value from every byte of a word
 * sets the top bit of those that were smaller. A borrow can mark later bytes wrongly, so only the
 * first mark is used.
 */
public final class ByteSearch {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long TOP_BITS = 0x8080808080808080L;

  private ByteSearch() {}

  public static long word(byte[] bytes, int at) {
    return (long) WORDS.get(bytes, at);
  }

  /** Returns the index of the first CR or LF in the range, or its end. */
  public static int lineEnd(byte[] bytes, int from, int end) {
    int at = from;
    while (at <= end - Long.BYTES) {
      long word = word(bytes, at);
      long marks = (word - EACH_BYTE * ('\r' + 1)) & ~word & TOP_BITS;
      if (marks == 0) {
        at += Long.BYTES;
      } else {
        at += firstMarked(marks);
        if (bytes[at] == '\n' || bytes[at] == '\r') {
          return at;
        }
        at++;
      }
    }
    while (at < end && bytes[at] != '\n' && bytes[at] != '\r') {
      at++;
    }
    return at;
  }

  /**
   * Returns the index of the first quote, backslash, control character or byte beyond ASCII in the
   * range, or its end.
   */
  public static int plainTextEnd(byte[] bytes, int from, int end) {
    int at = from;
    // A word may reach past the range, as long as it stays within the array.
    for (int stop = Math.min(end, bytes.length - Long.BYTES); at < stop; at += Long.BYTES) {
      long word = word(bytes, at);
      long quotes = (word ^ (EACH_BYTE * '"')) - EACH_BYTE;
      long backslashes = (word ^ (EACH_BYTE * '\\')) - EACH_BYTE;
      long marks = (quotes | backslashes | (word - EACH_BYTE * ' ') | word) & TOP_BITS;
      if (marks != 0) {
        return Math.min(end, at + firstMarked(marks));
      }
    }
    while (at < end && bytes[at] >= ' ' && bytes[at] != '"' && bytes[at] != '\\') {
      at++;
    }
    return Math.min(end, at);
  }

  private static int firstMarked(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }

  public static boolean startsWith(byte[] bytes, int from, int end, byte[] prefix) {
    if (end - from < prefix.length) {
      return false;
    }
    for (int i = 0; i < prefix.length; i++) {
      if (bytes[from + i] != prefix[i]) {
        return false;
      }
    }
    return true;
  }
}
