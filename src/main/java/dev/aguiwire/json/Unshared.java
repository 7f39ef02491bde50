package dev.aguiwire.json;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Finds where two ropes can differ, without a look inside the nodes that they share. If one was
 * made from the other, that costs a logarithm for each change.
 */
@SuppressWarnings("ReferenceEquality") // Sharing is identity.
final class Unshared {
  /**
   * Items of each rope, between items that both have.
   *
   * @param index where it starts in the second rope
   */
  record Stretch<T>(int index, List<T> old, List<T> fresh) {}

  private Unshared() {}

  /** Returns the stretches in order. */
  static <T> List<Stretch<T>> between(Rope<T> old, Rope<T> fresh) {
    List<Stretch<T>> stretches = new ArrayList<>(1);
    int height = Math.min(old.height(), fresh.height());
    narrow(level(old, height), level(fresh, height), height, 0, stretches);
    return stretches;
  }

  private static List<?> level(Rope<?> root, int height) {
    List<?> nodes = List.of(root);
    for (int level = root.height(); level > height; level--) {
      nodes = contents(nodes);
    }
    return nodes;
  }

  /** Takes nodes of one height, which at height 0 are items. */
  @SuppressWarnings("unchecked") // What lies below the leaves is items.
  private static <T> void narrow(
      List<?> old, List<?> fresh, int height, int index, List<Stretch<T>> stretches) {
    int start = 0;
    int oldEnd = old.size();
    int freshEnd = fresh.size();
    int at = index;
    while (start < oldEnd && start < freshEnd && old.get(start) == fresh.get(start)) {
      at += sizeOf(fresh.get(start++));
    }
    while (start < oldEnd && start < freshEnd && old.get(oldEnd - 1) == fresh.get(freshEnd - 1)) {
      oldEnd--;
      freshEnd--;
    }
    if (start == oldEnd && start == freshEnd) {
      return;
    }
    List<?> oldRest = old.subList(start, oldEnd);
    List<?> freshRest = fresh.subList(start, freshEnd);
    if (height == 0) {
      stretches.add(new Stretch<>(at, (List<T>) oldRest, (List<T>) freshRest));
    } else {
      descend(oldRest, freshRest, height, at, stretches);
    }
  }

  /** Opens each run of nodes that lies between two shared ones. */
  private static <T> void descend(
      List<?> old, List<?> fresh, int height, int index, List<Stretch<T>> stretches) {
    var places = new IdentityHashMap<Object, Integer>(old.size());
    for (int i = 0; i < old.size(); i++) {
      places.put(old.get(i), i);
    }
    int oldFrom = 0;
    int freshFrom = 0;
    int runAt = index;
    int at = index;
    for (int i = 0; i <= fresh.size(); i++) {
      boolean atEnd = i == fresh.size();
      int place = atEnd ? old.size() : places.getOrDefault(fresh.get(i), -1);
      at += atEnd ? 0 : sizeOf(fresh.get(i));
      if (place >= oldFrom) {
        List<?> oldRun = contents(old.subList(oldFrom, place));
        narrow(oldRun, contents(fresh.subList(freshFrom, i)), height - 1, runAt, stretches);
        oldFrom = place + 1;
        freshFrom = i + 1;
        runAt = at;
      }
    }
  }

  private static List<?> contents(List<?> nodes) {
    if (nodes.size() == 1) {
      return ((Rope<?>) nodes.get(0)).slots();
    }
    List<Object> contents = new ArrayList<>();
    nodes.forEach(node -> contents.addAll(((Rope<?>) node).slots()));
    return contents;
  }

  private static int sizeOf(Object slot) {
    return slot instanceof Rope<?> node ? node.size : 1;
  }
}
