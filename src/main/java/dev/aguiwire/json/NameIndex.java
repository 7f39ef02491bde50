package dev.aguiwire.json;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of keys that are found by name, as a hash trie whose changed copies share all
 * but one path. Each level takes five bits of the hash, from the top. Names with one hash are kept
 * in a sorted {@link Rope}, so that no choice of names costs more than a logarithm.
 */
final class NameIndex {
  private static final int BITS = 5;
  private static final NameIndex EMPTY = new NameIndex(0, new Object[0]);

  /** A member's name, and the rank that leads to it. */
  record NameKey(String name, int hash, long rank) {
    NameKey(String name, long rank) {
      this(name, hashOf(name), rank);
    }
  }

  /** Keys that share a hash, sorted by name. */
  private record Collisions(int hash, Rope<NameKey> keys) {
    int search(String name) {
      return keys.search(key -> key.name.compareTo(name));
    }
  }

  /** One bit for each slot, by the five bits that lead to it. */
  private final int occupied;

  /** Each is a key, collisions or the next level. */
  private final Object[] slots;

  private NameIndex(int occupied, Object[] slots) {
    this.occupied = occupied;
    this.slots = slots;
  }

  /** Spreads a hash code, whose top bits are alike in names that are alike. */
  static int hashOf(String name) {
    return name.hashCode() * 0x9E3779B9;
  }

  /** Returns the index of distinct keys that are sorted by unsigned hash and then by name. */
  static NameIndex of(NameKey[] sorted, int count) {
    return of(sorted, 0, count, 0);
  }

  private static NameIndex of(NameKey[] sorted, int from, int to, int shift) {
    Object[] slots = new Object[Math.min(to - from, 1 << BITS)];
    int occupied = 0;
    int count = 0;
    for (int start = from, end = from; start < to; start = end) {
      int bit = bit(sorted[start].hash, shift);
      while (end < to && bit(sorted[end].hash, shift) == bit) {
        end++;
      }
      occupied |= bit;
      slots[count++] = slotOf(sorted, start, end, shift);
    }
    return new NameIndex(occupied, count == slots.length ? slots : Arrays.copyOf(slots, count));
  }

  private static Object slotOf(NameKey[] sorted, int from, int to, int shift) {
    if (to - from == 1) {
      return sorted[from];
    } else if (sorted[from].hash != sorted[to - 1].hash) {
      return of(sorted, from, to, shift + BITS);
    }
    return new Collisions(
        sorted[from].hash, Rope.of(Arrays.copyOfRange(sorted, from, to, Object[].class)));
  }

  private static int bit(int hash, int shift) {
    return 1 << ((hash << shift) >>> (Integer.SIZE - BITS));
  }

  private int placeOf(int bit) {
    return Integer.bitCount(occupied & (bit - 1));
  }

  @Nullable NameKey find(String name) {
    int hash = hashOf(name);
    Object slot = this;
    for (int shift = 0; slot instanceof NameIndex level; shift += BITS) {
      int bit = bit(hash, shift);
      if ((level.occupied & bit) == 0) {
        return null;
      }
      slot = level.slots[level.placeOf(bit)];
    }
    if (slot instanceof Collisions collisions) {
      int at = collisions.search(name);
      return at < 0 ? null : collisions.keys.get(at);
    }
    NameKey key = (NameKey) slot;
    return key.hash == hash && key.name.equals(name) ? key : null;
  }

  /** Adds a key whose name is absent. */
  NameIndex with(NameKey key) {
    return with(key, 0);
  }

  private NameIndex with(NameKey key, int shift) {
    int bit = bit(key.hash, shift);
    return withSlot(bit, (occupied & bit) == 0 ? key : joined(slots[placeOf(bit)], key, shift));
  }

  private static Object joined(Object slot, NameKey key, int shift) {
    if (slot instanceof NameIndex level) {
      return level.with(key, shift + BITS);
    }
    int hash = slot instanceof Collisions collisions ? collisions.hash : ((NameKey) slot).hash;
    if (hash != key.hash) {
      return EMPTY.withSlot(bit(hash, shift + BITS), slot).with(key, shift + BITS);
    }
    Collisions others =
        slot instanceof Collisions collisions
            ? collisions
            : new Collisions(hash, Rope.of(new Object[] {slot}));
    return new Collisions(hash, others.keys.insert(-others.search(key.name) - 1, key));
  }

  /** Removes a key that is present. */
  NameIndex without(NameKey key) {
    return without(key, 0);
  }

  private NameIndex without(NameKey key, int shift) {
    int bit = bit(key.hash, shift);
    int place = placeOf(bit);
    if (slots[place] instanceof NameIndex level) {
      NameIndex smaller = level.without(key, shift + BITS);
      if (smaller.occupied != 0) {
        return withSlot(bit, smaller);
      }
    } else if (slots[place] instanceof Collisions collisions && collisions.keys.size > 1) {
      Rope<NameKey> others = collisions.keys.remove(collisions.search(key.name));
      return withSlot(bit, new Collisions(key.hash, others));
    }
    Object[] changed = Arrays.copyOf(slots, slots.length - 1);
    System.arraycopy(slots, place + 1, changed, place, changed.length - place);
    return new NameIndex(occupied & ~bit, changed);
  }

  private NameIndex withSlot(int bit, Object slot) {
    int place = placeOf(bit);
    Object[] changed = Arrays.copyOf(slots, Integer.bitCount(occupied | bit));
    if (changed.length > slots.length) {
      System.arraycopy(slots, place, changed, place + 1, slots.length - place);
    }
    changed[place] = slot;
    return new NameIndex(occupied | bit, changed);
  }
}
