package dev.aguiwire.codec.internal.fast;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.json.internal.ByteSearch;
import java.util.Arrays;

/** A run of bytes that is expected in the input, and is compared a word at a time. Immutable. */
public final class Literal {
  private final byte[] text;
  private final int length;
  private final long firstWord;
  private final long firstMask;
  private final long lastWord;

  private Literal(byte[] text) {
    this.text = text;
    length = text.length;
    firstWord = ByteSearch.word(Arrays.copyOf(text, Long.BYTES), 0);
    firstMask = length >= Long.BYTES ? -1 : (1L << (Byte.SIZE * length)) - 1;
    lastWord = length > Long.BYTES ? ByteSearch.word(text, length - Long.BYTES) : firstWord;
  }

  public static Literal of(String text) {
    return new Literal(text.getBytes(UTF_8));
  }

  /** The text in quotes. It must need no escapes. */
  static Literal quoted(String text) {
    return of('"' + text + '"');
  }

  /** The bytes themselves, which must not be changed. */
  byte[] bytes() {
    return text;
  }

  public int length() {
    return length;
  }

  public boolean isAt(byte[] bytes, int at, int end) {
    if (length > end - at) {
      return false;
    }
    if (at > bytes.length - Long.BYTES) {
      return Arrays.equals(bytes, at, at + length, text, 0, length);
    }
    // Up to 16 bytes, these two words are all of it, and no branch depends on the length.
    long first = ByteSearch.word(bytes, at) & firstMask;
    long last = ByteSearch.word(bytes, at + Math.max(0, length - Long.BYTES)) & firstMask;
    if (((first ^ firstWord) | (last ^ lastWord)) != 0) {
      return false;
    }
    // Backwards, so that a length that is no multiple of eight overlaps the first word.
    for (int i = length - 2 * Long.BYTES; i > 0; i -= Long.BYTES) {
      if (ByteSearch.word(bytes, at + i) != ByteSearch.word(text, i)) {
        return false;
      }
    }
    return true;
  }
}
