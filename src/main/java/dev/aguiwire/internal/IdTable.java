package dev.aguiwire.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A map from ids that stays small when a stream has millions of them. Not thread-safe.
 *
 * <p>The first 65,536 ids are kept whole. Later ones are kept as 64-bit fingerprints, in about 20
 * bytes each where a hash map takes 120. The fingerprints are seeded anew in each process, and
 * among a million of them two are equal with a chance of about one in 30 million.
 */
public final class IdTable<V> {
  private static final int KEPT_WHOLE = 1 << 16;

  /** Many small tables grow one at a time, so that growing never doubles the memory in use. */
  private static final int SEGMENT_BITS = 6;

  private static final long SEED = System.nanoTime() * 0x9e3779b97f4a7c15L;

  private final Map<String, V> whole = new HashMap<>();
  private final List<Segment<V>> segments = new ArrayList<>();

  /** Returns a number that stands for the id within this process, and is never 0. */
  static long fingerprint(String id) {
    long hash = SEED;
    for (int i = 0; i < id.length(); i++) {
      hash = (hash ^ id.charAt(i)) * 0xbf58476d1ce4e5b9L;
      hash ^= hash >>> 29;
    }
    hash = (hash ^ id.length()) * 0x94d049bb133111ebL;
    hash ^= hash >>> 32;
    return hash == 0 ? 1 : hash;
  }

  /** Returns the id's value, or null. */
  public @Nullable V get(String id) {
    V value = whole.get(id);
    if (value != null || segments.isEmpty()) {
      return value;
    }
    long key = fingerprint(id);
    return segment(key).get(key);
  }

  /** Sets the id's value, and returns the one it had, or null. */
  public @Nullable V put(String id, V value) {
    if (whole.size() < KEPT_WHOLE || whole.containsKey(id)) {
      return whole.put(id, value);
    }
    while (segments.size() < 1 << SEGMENT_BITS) {
      segments.add(new Segment<>());
    }
    long key = fingerprint(id);
    return segment(key).put(key, value);
  }

  /** Returns the id's value, which is made and set if it has none. */
  public V computeIfAbsent(String id, Supplier<V> maker) {
    if (whole.size() < KEPT_WHOLE) {
      return whole.computeIfAbsent(id, unused -> maker.get());
    }
    V value = get(id);
    if (value == null) {
      value = maker.get();
      put(id, value);
    }
    return value;
  }

  /** Sets the id's value unless it has one, and returns the one it had, or null. */
  public @Nullable V putIfAbsent(String id, V value) {
    V before = get(id);
    return before != null ? before : put(id, value);
  }

  private Segment<V> segment(long key) {
    return segments.get((int) (key >>> (Long.SIZE - SEGMENT_BITS)));
  }

  /** Open addressing, in which the key 0 marks a free slot. */
  private static final class Segment<V> {
    private long[] keys = new long[64];
    private @Nullable Object[] values = new Object[64];
    private int size;

    @SuppressWarnings("unchecked") // Only put stores values.
    @Nullable V get(long key) {
      return (V) values[slot(key)];
    }

    @Nullable V put(long key, V value) {
      V before = get(key);
      if (before == null && ++size > keys.length / 8 * 7) {
        grow();
      }
      int slot = slot(key);
      keys[slot] = key;
      values[slot] = value;
      return before;
    }

    private int slot(long key) {
      int mask = keys.length - 1;
      int slot = (int) key & mask;
      while (keys[slot] != 0 && keys[slot] != key) {
        slot = (slot + 1) & mask;
      }
      return slot;
    }

    private void grow() {
      long[] oldKeys = keys;
      @Nullable Object[] oldValues = values;
      keys = new long[oldKeys.length * 2];
      values = new Object[keys.length];
      for (int i = 0; i < oldKeys.length; i++) {
        if (oldKeys[i] != 0) {
          int slot = slot(oldKeys[i]);
          keys[slot] = oldKeys[i];
          values[slot] = oldValues[i];
        }
      }
    }
  }
}
