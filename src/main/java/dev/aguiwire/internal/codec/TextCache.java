package dev.aguiwire.internal.codec;

import dev.aguiwire.internal.json.ByteSearch;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what short texts were made into, so that an id or a member name that comes again is the
 * same object, with its hash code already known. Texts that collide replace each other, so no input
 * makes it slow. Entries are immutable, which lets threads share a cache without locks.
 */
final class TextCache {
  static final int LONGEST_TEXT = 80;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private record Entry(Literal text, Object value) {}

  private final @Nullable Entry[] entries;

  /** Makes a cache with a number of slots that is a power of two. */
  TextCache(int slots) {
    entries = new Entry[slots];
  }

  @Nullable Object get(byte[] bytes, int from, int to) {
    Entry entry = entries[slot(bytes, from, to)];
    return entry != null && entry.text.length() == to - from && entry.text.isAt(bytes, from, to)
        ? entry.value
        : null;
  }

  void put(byte[] bytes, int from, int to, Object value) {
    entries[slot(bytes, from, to)] = new Entry(new Literal(bytes, from, to), value);
  }

  private int slot(byte[] bytes, int from, int to) {
    long hash = (long) to - from;
    if (to - from >= Long.BYTES) {
      hash += ByteSearch.word(bytes, from) * 31 + ByteSearch.word(bytes, to - Long.BYTES);
    } else {
      for (int i = from; i < to; i++) {
        hash = (hash << Byte.SIZE) + bytes[i];
      }
    }
    hash = (hash ^ (hash >>> 32)) * GOLDEN_RATIO;
    return (int) (hash >>> 40) & (entries.length - 1);
  }
}
