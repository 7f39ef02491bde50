package dev.aguiwire.codec.internal.fast;

import dev.aguiwire.json.internal.ByteSearch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what short texts were made into, so that an id or a member name that comes again is the
 * same object, with its hash code already known. Texts that collide replace each other, so no input
 * makes it slow. Entries are immutable, which lets threads share a cache without locks.
 */
final class TextCache {
  static final int LONGEST_TEXT = 80;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
  private static final long[] MASKS = {
    0, -1L >>> 56, -1L >>> 48, -1L >>> 40, -1L >>> 32, -1L >>> 24, -1L >>> 16, -1L >>> 8, -1L
  };

  /** The first and last eight bytes are all there is to most names. */
  private static final class Entry {
    final int length;
    final long first;
    final long last;
    final byte[] text;
    final Object value;

    Entry(byte[] text, Object value) {
      this.length = text.length;
      this.first = first(text, 0, length);
      this.last = last(text, 0, length);
      this.text = text;
      this.value = value;
    }
  }

  private final @Nullable Entry[] entries;
  private final int shift;

  /** Makes a cache with a number of slots that is a power of two. */
  TextCache(int slots) {
    entries = new Entry[slots];
    shift = Long.SIZE - Integer.numberOfTrailingZeros(slots);
  }

  @Nullable Object get(byte[] bytes, int from, int to) {
    long first = first(bytes, from, to);
    long last = last(bytes, from, to);
    Entry entry = entries[slot(first, last)];
    if (entry == null || entry.first != first || entry.last != last || entry.length != to - from) {
      return null;
    }
    for (int i = Long.BYTES; i < entry.length - Long.BYTES; i += Long.BYTES) {
      if (ByteSearch.word(bytes, from + i) != ByteSearch.word(entry.text, i)) {
        return null;
      }
    }
    return entry.value;
  }

  void put(byte[] bytes, int from, int to, Object value) {
    Entry entry = new Entry(Arrays.copyOfRange(bytes, from, to), value);
    entries[slot(entry.first, entry.last)] = entry;
  }

  private int slot(long first, long last) {
    long hash = (first + Long.rotateLeft(last, 29)) * GOLDEN_RATIO;
    return (int) (hash >>> shift);
  }

  private static long first(byte[] bytes, int from, int to) {
    return word(bytes, from, to);
  }

  private static long last(byte[] bytes, int from, int to) {
    return word(bytes, Math.max(from, to - Long.BYTES), to);
  }

  /** Up to eight bytes. It masks rather than branches, since lengths are hard to predict. */
  private static long word(byte[] bytes, int from, int to) {
    long mask = MASKS[Math.min(to - from, Long.BYTES)];
    return from <= bytes.length - Long.BYTES
        ? ByteSearch.word(bytes, from) & mask
        : ByteSearch.word(Arrays.copyOfRange(bytes, from, from + Long.BYTES), 0) & mask;
  }
}
