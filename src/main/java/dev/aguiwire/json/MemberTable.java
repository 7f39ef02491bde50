package dev.aguiwire.json;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.json.NameIndex.NameKey;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The members of a large object in the order they were added, and an index of their names. A new
 * value for a name leaves the index as it is.
 */
record MemberTable(Rope<Member> inOrder, NameIndex byName, long nextRank) {

  /** A name and value. Its rank grows with each member added, and so finds it in the order. */
  record Member(String name, JsonValue value, long rank, int depth, long textLength) {
    Member(String name, JsonValue value, long rank) {
      this(name, value, rank, value.depth(), lengthOf(name, value));
    }

    Map.Entry<String, JsonValue> toEntry() {
      return Map.entry(name, value);
    }
  }

  static long lengthOf(String name, Object value) {
    return Rope.sum(name.length() + 3L, Rope.lengthOf(value));
  }

  /** Reads names and values that alternate. A repeated name has its first place and last value. */
  static MemberTable of(Object[] pairs, int count) {
    NameKey[] sorted = sortedKeys(pairs, count);
    Object[] ordered = new Object[count];
    int distinct = 0;
    for (int i = 0; i < count; i++) {
      NameKey key = sorted[i];
      var value = (JsonValue) pairs[2 * (int) key.rank() + 1];
      NameKey previous = distinct == 0 ? null : sorted[distinct - 1];
      if (previous != null && previous.hash() == key.hash() && previous.name().equals(key.name())) {
        key = previous;
      } else {
        sorted[distinct++] = key;
      }
      ordered[(int) key.rank()] = new Member(key.name(), value, key.rank());
    }
    if (distinct < count) {
      ordered = Arrays.stream(ordered).filter(Objects::nonNull).toArray();
    }
    return new MemberTable(Rope.of(ordered), NameIndex.of(sorted, distinct), count);
  }

  private static NameKey[] sortedKeys(Object[] pairs, int count) {
    // Sorting primitives is several times faster than sorting the keys.
    long[] hashAndPlace = new long[count];
    for (int i = 0; i < count; i++) {
      int inUnsignedOrder = NameIndex.hashOf((String) pairs[2 * i]) ^ Integer.MIN_VALUE;
      hashAndPlace[i] = ((long) inUnsignedOrder << 32) | i;
    }
    Arrays.sort(hashAndPlace);
    NameKey[] sorted = new NameKey[count];
    for (int i = 0; i < count; i++) {
      int place = (int) hashAndPlace[i];
      sorted[i] = new NameKey((String) pairs[2 * place], place);
    }
    sortCollisions(sorted);
    return sorted;
  }

  private static void sortCollisions(NameKey[] sorted) {
    int start = 0;
    for (int end = 1; end <= sorted.length; end++) {
      if (end == sorted.length || sorted[end].hash() != sorted[start].hash()) {
        if (end - start > 1) {
          Arrays.sort(sorted, start, end, Comparator.comparing(NameKey::name));
        }
        start = end;
      }
    }
  }

  @Nullable JsonValue get(String name) {
    NameKey key = byName.find(name);
    return key == null ? null : inOrder.get(placeOf(key)).value;
  }

  MemberTable with(String name, JsonValue value) {
    NameKey key = byName.find(name);
    if (key == null) {
      return new MemberTable(
          inOrder.insert(inOrder.size, new Member(name, value, nextRank)),
          byName.with(new NameKey(name, nextRank)),
          nextRank + 1);
    }
    Member changed = new Member(key.name(), value, key.rank());
    return new MemberTable(inOrder.set(placeOf(key), changed), byName, nextRank);
  }

  /** Removes a name that is present. */
  MemberTable without(String name) {
    NameKey key = requireNonNull(byName.find(name));
    return new MemberTable(inOrder.remove(placeOf(key)), byName.without(key), nextRank);
  }

  private int placeOf(NameKey key) {
    boolean noRankIsMissing = nextRank == inOrder.size;
    return noRankIsMissing
        ? (int) key.rank()
        : inOrder.search(member -> Long.compare(member.rank, key.rank()));
  }
}
