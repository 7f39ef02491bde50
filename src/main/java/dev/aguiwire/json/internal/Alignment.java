package dev.aguiwire.json.internal;

import dev.aguiwire.json.JsonValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Which old element each element of a changed array comes from. Unchanged elements are found by
 * Myers's algorithm, and those between them are paired in order. A poor pairing only makes a longer
 * patch, never a wrong one, so hash codes stand in for elements and the search may give up.
 */
public final class Alignment {
  /** The origin of an element that was inserted. */
  public static final int NEW = -1;

  private static final int MOST_EDITS = 1024;
  private static final int LONGEST_HASHED = 1 << 14;
  private static final long STEPS_PER_ELEMENT = 32;

  private Alignment() {}

  /** Returns, for each fresh element, the index of an old one or {@link #NEW}. Indexes rise. */
  public static int[] origins(JsonValue[] old, JsonValue[] fresh) {
    int[] origins = new int[fresh.length];
    Arrays.fill(origins, NEW);
    if (old.length > 1 || fresh.length > 1) {
      matchUnchanged(old, fresh, origins);
    }
    pairTheRest(origins, old.length);
    return origins;
  }

  private static void matchUnchanged(JsonValue[] old, JsonValue[] fresh, int[] origins) {
    int start = 0;
    int oldEnd = old.length;
    int freshEnd = fresh.length;
    while (start < oldEnd && start < freshEnd && old[start].equals(fresh[start])) {
      origins[start] = start;
      start++;
    }
    while (start < oldEnd && start < freshEnd && old[oldEnd - 1].equals(fresh[freshEnd - 1])) {
      origins[--freshEnd] = --oldEnd;
    }
    int oldLeft = oldEnd - start;
    int freshLeft = freshEnd - start;
    if (oldLeft > 0 && freshLeft > 0 && oldLeft + freshLeft > 2) {
      search(hashes(old, start, oldEnd), hashes(fresh, start, freshEnd), origins, start);
    }
  }

  private static int[] hashes(JsonValue[] values, int from, int to) {
    return Arrays.stream(values, from, to).mapToInt(Alignment::hash).toArray();
  }

  /** A long value is known by its length, so that a small change in it is not paid for in full. */
  private static int hash(JsonValue value) {
    boolean isLong = value.depth() > 0 && value.textLength() > LONGEST_HASHED;
    return isLong ? Long.hashCode(value.textLength()) : value.hashCode();
  }

  /** Row d holds the furthest old index that d edits reach, by how many of them are removals. */
  private static void search(int[] old, int[] fresh, int[] origins, int offset) {
    List<int[]> rows = new ArrayList<>();
    long steps = STEPS_PER_ELEMENT * ((long) old.length + fresh.length + MOST_EDITS);
    for (int edits = 0; edits <= MOST_EDITS && steps > 0; edits++) {
      int[] row = new int[edits + 1];
      rows.add(row);
      for (int removals = 0; removals <= edits; removals++) {
        int x = startOfRun(rows, edits, removals);
        int y = x - removals + (edits - removals);
        while (x < old.length && y < fresh.length && old[x] == fresh[y]) {
          x++;
          y++;
          steps--;
        }
        row[removals] = x;
        if (x >= old.length && y >= fresh.length) {
          traceBack(rows, removals, origins, offset);
          return;
        }
      }
    }
  }

  private static boolean byInsertion(int[] before, int removals) {
    return removals == 0 || (removals < before.length && before[removals - 1] < before[removals]);
  }

  private static int startOfRun(List<int[]> rows, int edits, int removals) {
    if (edits == 0) {
      return 0;
    }
    int[] before = rows.get(edits - 1);
    return byInsertion(before, removals) ? before[removals] : before[removals - 1] + 1;
  }

  private static void traceBack(List<int[]> rows, int allRemovals, int[] origins, int offset) {
    int removals = allRemovals;
    for (int edits = rows.size() - 1; edits >= 0; edits--) {
      for (int x = startOfRun(rows, edits, removals); x < rows.get(edits)[removals]; x++) {
        origins[offset + x + edits - 2 * removals] = offset + x;
      }
      if (edits > 0 && !byInsertion(rows.get(edits - 1), removals)) {
        removals--;
      }
    }
  }

  private static void pairTheRest(int[] origins, int oldLength) {
    int gapStart = 0;
    int unpaired = 0;
    for (int i = 0; i <= origins.length; i++) {
      int anchor = i < origins.length ? origins[i] : oldLength;
      if (anchor != NEW) {
        while (gapStart < i && unpaired < anchor) {
          origins[gapStart++] = unpaired++;
        }
        gapStart = i + 1;
        unpaired = anchor + 1;
      }
    }
  }
}
