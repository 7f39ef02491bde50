package dev.aguiwire.json;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Equality and hash codes of objects and arrays, without recursion, so at any depth. */
final class Equality {
  private Equality() {}

  static boolean equal(JsonValue first, JsonValue second) {
    if (first == second) {
      return true;
    }
    Deque<JsonValue> pending = new ArrayDeque<>();
    boolean equal = compareOrDefer(first, second, pending);
    while (equal && !pending.isEmpty()) {
      equal = sameChildren(pending.pop(), pending.pop(), pending);
    }
    return equal;
  }

  private static boolean sameChildren(JsonValue left, JsonValue right, Deque<JsonValue> pending) {
    if (left instanceof JsonObject a && right instanceof JsonObject b && a.size() == b.size()) {
      for (Map.Entry<String, JsonValue> member : a.unsharedWith(b)) {
        JsonValue other = b.get(member.getKey());
        if (other == null || !compareOrDefer(member.getValue(), other, pending)) {
          return false;
        }
      }
      return true;
    }
    if (left instanceof JsonArray a && right instanceof JsonArray b && a.size() == b.size()) {
      var stretches = a.unsharedWith(b);
      for (var stretch : stretches) {
        if (stretch.old().size() != stretch.fresh().size()) {
          // What they share stands at other indexes.
          return sameElements(a.elements(), b.elements(), pending);
        }
      }
      for (var stretch : stretches) {
        if (!sameElements(stretch.old(), stretch.fresh(), pending)) {
          return false;
        }
      }
      return true;
    }
    return false;
  }

  private static boolean sameElements(
      List<JsonValue> left, List<JsonValue> right, Deque<JsonValue> pending) {
    Iterator<JsonValue> others = right.iterator();
    for (JsonValue element : left) {
      if (!compareOrDefer(element, others.next(), pending)) {
        return false;
      }
    }
    return true;
  }

  private static boolean compareOrDefer(JsonValue left, JsonValue right, Deque<JsonValue> pending) {
    if (left == right) {
      return true;
    }
    if (left.depth() == 0) {
      return left.equals(right);
    }
    pending.push(right);
    pending.push(left);
    return left.depth() == right.depth();
  }

  private record Placed(JsonValue value, int place) {}

  /** Sums a hash of each part and its place, so the order of members does not count. */
  static int hash(JsonValue root) {
    int hash = 0;
    Deque<Placed> pending = new ArrayDeque<>();
    pending.push(new Placed(root, 1));
    while (!pending.isEmpty()) {
      Placed next = pending.pop();
      if (next.value instanceof JsonObject object) {
        hash += mix(next.place, '{');
        object.forEach((name, v) -> pending.push(new Placed(v, mix(next.place, name.hashCode()))));
      } else if (next.value instanceof JsonArray array) {
        hash += mix(next.place, '[');
        int index = 0;
        for (JsonValue element : array.elements()) {
          pending.push(new Placed(element, mix(next.place, index++)));
        }
      } else {
        hash += mix(next.place, next.value.hashCode());
      }
    }
    return hash;
  }

  private static int mix(int place, int step) {
    int mixed = (31 * place + step) * 0x9E3779B9;
    return mixed ^ (mixed >>> 15);
  }
}
