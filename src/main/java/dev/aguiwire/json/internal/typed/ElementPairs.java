package dev.aguiwire.json.internal.typed;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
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
    pairs.pairBy(ElementPairs::firstMemberIfNoId);
    pairs.pairInPlace(element -> scalar(element, ID) == null);
    return pairs.origins;
  }

  private static @Nullable JsonValue scalar(JsonValue element, String name) {
    JsonValue member = element instanceof JsonObject object ? object.get(name) : null;
    return member == null || member.depth() > 0 || member instanceof JsonNull ? null : member;
  }

  private static @Nullable Object firstMemberIfNoId(JsonValue element) {
    return element instanceof JsonObject object && !object.isEmpty() && scalar(object, ID) == null
        ? object.members().entrySet().iterator().next()
        : null;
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
