package dev.aguiwire.conformance.internal.diff;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPointer;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.Alignment;
import dev.aguiwire.stream.Transcript;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds how two conversations differ for their user, whatever their ids, times and deltas. */
public final class Comparison {
  private static final int NONE = Alignment.NEW;

  private final VisibleConversation first;
  private final VisibleConversation second;
  private final List<Difference> differences = new ArrayList<>();

  private record Place(
      JsonPointer pointer, @Nullable JsonValue before, @Nullable JsonValue after) {}

  /** Takes two indexes that belong together, of which one may be {@link #NONE}. */
  private interface Pairs {
    void accept(int before, int after);
  }

  private Comparison(Transcript first, Transcript second) {
    this.first = new VisibleConversation(first);
    this.second = new VisibleConversation(second);
  }

  /** Returns the differences in messages and calls, then in the state, then in the runs. */
  public static List<Difference> between(Transcript first, Transcript second) {
    return new Comparison(first, second).compareAll();
  }

  private List<Difference> compareAll() {
    align(first.items(), second.items(), this::compareItems);
    compare("state", first.state(), second.state());
    align(
        first.runs(),
        second.runs(),
        (i, j) ->
            compare("run " + ((j == NONE ? i : j) + 1), at(first.runs(), i), at(second.runs(), j)));
    return differences;
  }

  private void compareItems(int i, int j) {
    JsonObject before = at(first.items(), i);
    JsonObject after = at(second.items(), j);
    if (before != null
        && after != null
        && Objects.equals(before.get("role"), after.get("role"))
        && Objects.equals(before.get("call"), after.get("call"))) {
      compare(second.title(j), before, after);
      return;
    }
    if (before != null) {
      compare(first.title(i), before, null);
    }
    if (after != null) {
      compare(second.title(j), null, after);
    }
  }

  /** Keeps a stack of its own, since a state may be deeper than the thread's. */
  private void compare(String subject, @Nullable JsonValue before, @Nullable JsonValue after) {
    Deque<Place> waiting = new ArrayDeque<>(List.of(new Place(JsonPointer.ROOT, before, after)));
    while (!waiting.isEmpty()) {
      Place place = waiting.pop();
      List<Place> parts = List.of();
      if (place.before() instanceof JsonObject a && place.after() instanceof JsonObject b) {
        parts = members(place.pointer(), a, b);
      } else if (place.before() instanceof JsonArray a && place.after() instanceof JsonArray b) {
        parts = elements(place.pointer(), a.elements(), b.elements());
      } else if (!isSame(place.before(), place.after())) {
        differences.add(
            new Difference(subject, place.pointer().value(), place.before(), place.after()));
      }
      for (int i = parts.size() - 1; i >= 0; i--) {
        waiting.push(parts.get(i));
      }
    }
  }

  private boolean isSame(@Nullable JsonValue before, @Nullable JsonValue after) {
    return Objects.equals(before, after)
        || (before instanceof JsonString a
            && after instanceof JsonString b
            && first.withoutId(a.value()).equals(second.withoutId(b.value())));
  }

  private List<Place> members(JsonPointer at, JsonObject before, JsonObject after) {
    Map<String, JsonValue> unmatched = new LinkedHashMap<>(after.members());
    Map<String, String> renamed = new HashMap<>();
    for (String name : unmatched.keySet()) {
      if (!before.has(name)) {
        renamed.put(second.withoutId(name), name);
      }
    }
    List<Place> parts = new ArrayList<>();
    before.forEach(
        (name, value) -> {
          String match = after.has(name) ? name : renamed.get(first.withoutId(name));
          parts.add(new Place(at.append(name), value, unmatched.remove(match)));
        });
    unmatched.forEach((name, value) -> parts.add(new Place(at.append(name), null, value)));
    return parts;
  }

  private static List<Place> elements(
      JsonPointer at, List<JsonValue> before, List<JsonValue> after) {
    List<Place> parts = new ArrayList<>();
    align(
        before,
        after,
        (i, j) -> parts.add(new Place(at.append(j == NONE ? i : j), at(before, i), at(after, j))));
    return parts;
  }

  private static void align(
      List<? extends JsonValue> before, List<? extends JsonValue> after, Pairs pairs) {
    int[] origins =
        Alignment.origins(before.toArray(new JsonValue[0]), after.toArray(new JsonValue[0]));
    int unread = 0;
    for (int j = 0; j < origins.length; j++) {
      for (; unread < origins[j]; unread++) {
        pairs.accept(unread, NONE);
      }
      pairs.accept(origins[j], j);
      unread = Math.max(unread, origins[j] + 1);
    }
    for (; unread < before.size(); unread++) {
      pairs.accept(unread, NONE);
    }
  }

  private static <T> @Nullable T at(List<T> values, int index) {
    return index == NONE ? null : values.get(index);
  }
}
