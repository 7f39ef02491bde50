package dev.aguiwire.json;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The members of a large object, held twice: in the order they were added, and sorted for lookup.
 * The sort is by hash code and then by name, so names that collide still take a binary search.
 */
record MemberTable(Rope<Member> inOrder, Rope<Member> byName, long nextRank) {

  /** A name and value. Its rank grows with each member added, and so finds it in the order. */
  record Member(String name, JsonValue value, long rank, int hash, int depth, long textLength) {
    Member(String name, JsonValue value, long rank) {
      this(name, value, rank, name.hashCode(), value.depth(), lengthOf(name, value));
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
    // Sorting primitives is several times faster than sorting the members.
    long[] hashAndPlace = new long[count];
    for (int i = 0; i < count; i++) {
      hashAndPlace[i] = ((long) pairs[2 * i].hashCode() << 32) | i;
    }
    Arrays.sort(hashAndPlace);
    Member[] sorted = new Member[count];
    for (int i = 0; i < count; i++) {
      int place = (int) hashAndPlace[i];
      sorted[i] = new Member((String) pairs[2 * place], (JsonValue) pairs[2 * place + 1], place);
    }
    sortCollisions(sorted);

    Object[] ordered = new Object[count];
    int distinct = 0;
    for (int i = 0; i < count; i++) {
      Member member = sorted[i];
      Member previous = distinct == 0 ? null : sorted[distinct - 1];
      if (previous != null && previous.hash == member.hash && previous.name.equals(member.name)) {
        member = new Member(member.name, member.value, previous.rank);
        distinct--;
      }
      sorted[distinct++] = member;
      ordered[(int) member.rank] = member;
    }
    if (distinct < count) {
      ordered = Arrays.stream(ordered).filter(Objects::nonNull).toArray();
    }
    return new MemberTable(
        Rope.of(ordered), Rope.of(Arrays.copyOf(sorted, distinct, Object[].class)), count);
  }

  private static void sortCollisions(Member[] sorted) {
    int start = 0;
    for (int end = 1; end <= sorted.length; end++) {
      if (end == sorted.length || sorted[end].hash != sorted[start].hash) {
        if (end - start > 1) {
          Arrays.sort(sorted, start, end, Comparator.comparing(Member::name));
        }
        start = end;
      }
    }
  }

  @Nullable JsonValue get(String name) {
    int at = search(name);
    return at < 0 ? null : byName.get(at).value;
  }

  MemberTable with(String name, JsonValue value) {
    int at = search(name);
    if (at < 0) {
      Member added = new Member(name, value, nextRank);
      return new MemberTable(
          inOrder.insert(inOrder.size, added), byName.insert(-at - 1, added), nextRank + 1);
    }
    Member changed = new Member(name, value, byName.get(at).rank);
    return new MemberTable(
        inOrder.set(placeOf(changed), changed), byName.set(at, changed), nextRank);
  }

  /** Removes a name that is present. */
  MemberTable without(String name) {
    int at = search(name);
    return new MemberTable(inOrder.remove(placeOf(byName.get(at))), byName.remove(at), nextRank);
  }

  private int search(String name) {
    int hash = name.hashCode();
    return byName.search(
        m -> m.hash != hash ? Integer.compare(m.hash, hash) : m.name.compareTo(name));
  }

  private int placeOf(Member member) {
    return inOrder.search(m -> Long.compare(m.rank, member.rank));
  }
}
