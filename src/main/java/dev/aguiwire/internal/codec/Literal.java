package dev.aguiwire.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.internal.json.ByteSearch;
import java.util.Arrays;

/** A run of bytes that is expected in the input, and is compared a word at a time. Immutable. */
final class Literal {
  private final byte[] padded;
  private final int length;
  private final long firstWord;
  private final long firstMask;

  Literal(byte[] source, int from, int to) {
    length = to - from;
    padded = new byte[Math.max(length, Long.BYTES)];
    System.arraycopy(source, from, padded, 0, length);
    firstWord = ByteSearch.word(padded, 0);
    firstMask = length >= Long.BYTES ? -1 : (1L << (Byte.SIZE * length)) - 1;
  }

  /** The text in quotes. It must need no escapes. */
  static Literal quoted(String text) {
    byte[] bytes = ('"' + text + '"').getBytes(UTF_8);
    return new Literal(bytes, 0, bytes.length);
  }

  int length() {
    return length;
  }

  boolean isAt(byte[] bytes, int at, int end) {
    if (length > end - at) {
      return false;
    }
    if (at > bytes.length - Long.BYTES) {
      return Arrays.equals(bytes, at, at + length, padded, 0, length);
    }
    if ((ByteSearch.word(bytes, at) & firstMask) != firstWord) {
      return false;
    }
    // Backwards, so that a length that is no multiple of eight overlaps the first word.
    for (int i = length - Long.BYTES; i > 0; i -= Long.BYTES) {
      if (ByteSearch.word(bytes, at + i) != ByteSearch.word(padded, i)) {
        return false;
      }
    }
    return true;
  }
}
