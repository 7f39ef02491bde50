package dev.aguiwire.json.internal;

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
    while (at < end && bytes[at] != '\n' && bytes[at] != '\r') {
      at = nextUpToCarriageReturn(bytes, at + 1, end);
    }
    return at;
  }

  /** Skips bytes above CR, but may stop early near the end. */
  private static int nextUpToCarriageReturn(byte[] bytes, int from, int end) {
    int at = from;
    for (; at <= end - 4 * Long.BYTES; at += 4 * Long.BYTES) {
      long first = upToCarriageReturn(word(bytes, at));
      long second = upToCarriageReturn(word(bytes, at + Long.BYTES));
      long third = upToCarriageReturn(word(bytes, at + 2 * Long.BYTES));
      long fourth = upToCarriageReturn(word(bytes, at + 3 * Long.BYTES));
      if ((first | second | third | fourth) != 0) {
        // A word with no mark counts as 8, and only then does the next add to it. Line lengths are
        // hard to predict, so this multiplies rather than branches.
        int offset = firstMarked(third);
        offset += (offset >>> 3) * firstMarked(fourth);
        offset = firstMarked(second) + (firstMarked(second) >>> 3) * offset;
        return at + firstMarked(first) + (firstMarked(first) >>> 3) * offset;
      }
    }
    return at;
  }

  private static long upToCarriageReturn(long word) {
    return (word - EACH_BYTE * ('\r' + 1)) & ~word & TOP_BITS;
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
