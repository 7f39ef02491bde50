package dev.aguiwire.json.internal.typed;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Which element of an old array each element of a fresh one stands for, in any order. */
final class ElementPairs {
  static final int NONE = -1;

  private static final String ID = "id";

  /** A member that could stand in for an id, and how many elements it would pair. */
  private record Key(String name, int paired, boolean isText, int inPlace) {
    static final Comparator<Key> BETTER =
        Comparator.comparingInt(Key::paired)
            .thenComparing(Key::isText)
            .thenComparingInt(Key::inPlace);
  }

  private final List<JsonValue> old;
  private final List<JsonValue> fresh;
  private final int[] origins;
  private final boolean[] taken;

  private ElementPairs(List<JsonValue> old, List<JsonValue> fresh) {
    this.old = old;
    this.fresh = fresh;
    origins = new int[fresh.size()];
    taken = new boolean[old.size()];
    Arrays.fill(origins, NONE);
  }

  /** Pairs an array with what a class wrote after reading it, which a set may have reordered. */
  static int[] asRead(List<JsonValue> original, List<JsonValue> written) {
    ElementPairs pairs = new ElementPairs(original, written);
    Set<String> names = new LinkedHashSet<>();
    if (!written.isEmpty() && written.get(0) instanceof JsonObject first) {
      names.addAll(first.members().keySet());
    }
    for (List<JsonValue> elements : List.of(original, written)) {
      elements.forEach(element -> names.removeIf(name -> scalar(element, name) == null));
    }
    pairs.pairBy(
        element ->
            element.depth() == 0
                ? element
                : names.stream().map(name -> requireNonNull(scalar(element, name))).toList());
    pairs.pairInPlace(element -> true);
    return pairs.origins;
  }

  /** Pairs what a class wrote before and after a change. */
  static int[] asChanged(List<JsonValue> before, List<JsonValue> after) {
    ElementPairs pairs = new ElementPairs(before, after);
    pairs.pairBy(element -> element);
    pairs.pairBy(element -> scalar(element, ID));
    String key = pairs.bestKey();
    if (key != null) {
      pairs.pairBy(element -> scalar(element, ID) == null ? scalar(element, key) : null);
    }
    pairs.pairInPlace(element -> scalar(element, ID) == null);
    return pairs.origins;
  }

  private static @Nullable JsonValue scalar(JsonValue element, String name) {
    JsonValue member = element instanceof JsonObject object ? object.get(name) : null;
    return member == null || member.depth() > 0 || member instanceof JsonNull ? null : member;
  }

  /**
   * Returns the member that best stands in for an id, or null. It tells the elements of both arrays
   * apart, as a flag or a type's tag does not, and pairs the most of those that remain.
   */
  private @Nullable String bestKey() {
    Map<String, Map<String, Integer>> inOld = distinctMembers(old);
    List<Key> keys = new ArrayList<>();
    distinctMembers(fresh)
        .forEach(
            (name, places) -> {
              Map<String, Integer> oldPlaces = inOld.getOrDefault(name, Map.of());
              int paired = 0;
              int inPlace = 0;
              boolean isText = false;
              for (Map.Entry<String, Integer> place : places.entrySet()) {
                Integer from = oldPlaces.get(place.getKey());
                int to = place.getValue();
                if (from != null && !taken[from] && origins[to] == NONE) {
                  paired++;
                  inPlace += from == to ? 1 : 0;
                  isText = scalar(fresh.get(to), name) instanceof JsonString;
                }
              }
              if (paired > 0) {
                keys.add(new Key(name, paired, isText, inPlace));
              }
            });
    return keys.stream().max(Key.BETTER).map(Key::name).orElse(null);
  }

  /** Returns, for each member that could be a key and repeats no value, where each value stands. */
  private static Map<String, Map<String, Integer>> distinctMembers(List<JsonValue> elements) {
    Map<String, Map<String, Integer>> places = new LinkedHashMap<>();
    Set<String> repeated = new HashSet<>();
    for (int i = 0; i < elements.size(); i++) {
      if (elements.get(i) instanceof JsonObject object) {
        boolean isFirst = true;
        for (Map.Entry<String, JsonValue> member : object.members().entrySet()) {
          JsonValue value = member.getValue();
          // A number further on is more likely an amount, which two elements share by chance.
          if (value instanceof JsonString || (isFirst && value instanceof JsonNumber)) {
            var values = places.computeIfAbsent(member.getKey(), unused -> new HashMap<>());
            if (values.put(value.toString(), i) != null) {
              repeated.add(member.getKey());
            }
          }
          isFirst = false;
        }
      }
    }
    repeated.forEach(places::remove);
    return places;
  }

  /** Pairs the remaining elements that have equal keys, in place where it can and else in order. */
  private void pairBy(Function<JsonValue, @Nullable Object> keyOf) {
    // Keys are text, which a hash map keeps apart in logarithmic time even if all collide.
    Map<String, Deque<Integer>> free = new HashMap<>();
    boolean sameLength = old.size() == fresh.size();
    for (int i = 0; i < old.size(); i++) {
      Object key = taken[i] ? null : keyOf.apply(old.get(i));
      if (key != null
          && sameLength
          && origins[i] == NONE
          && key.equals(keyOf.apply(fresh.get(i)))) {
        pair(i, i);
      } else if (key != null) {
        free.computeIfAbsent(key.toString(), unused -> new ArrayDeque<>(1)).add(i);
      }
    }
    for (int i = 0; i < fresh.size(); i++) {
      Object key = origins[i] == NONE ? keyOf.apply(fresh.get(i)) : null;
      Deque<Integer> candidates = key == null ? null : free.get(key.toString());
      if (candidates != null && !candidates.isEmpty()) {
        pair(candidates.remove(), i);
      }
    }
  }

  /** Pairs the remaining elements that stand at one index, unless a removal has shifted them. */
  private void pairInPlace(Predicate<JsonValue> mayPair) {
    for (int i = 0; i < Math.min(old.size(), fresh.size()); i++) {
      if (!taken[i]
          && origins[i] == NONE
          && mayPair.test(old.get(i))
          && fresh.size() >= old.size()) {
        pair(i, i);
      }
    }
  }

  private void pair(int oldIndex, int freshIndex) {
    taken[oldIndex] = true;
    origins[freshIndex] = oldIndex;
  }
}
