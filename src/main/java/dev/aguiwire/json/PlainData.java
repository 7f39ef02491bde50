package dev.aguiwire.json;

import dev.aguiwire.internal.Text;
import dev.aguiwire.json.internal.TreeReader;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The conversion between JSON values and plain maps, lists and scalars. */
final class PlainData {
  private PlainData() {}

  static JsonValue toJson(@Nullable Object plain) {
    return toJson(plain, new ArrayList<>());
  }

  private static JsonValue toJson(@Nullable Object plain, List<Object> path) {
    if (plain instanceof Map<?, ?> map) {
      int level = descend(path);
      JsonObject.Builder object = JsonObject.builder();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        if (!(entry.getKey() instanceof CharSequence name)) {
          throw refusal("a string as a key", entry.getKey(), path.subList(0, level));
        }
        path.set(level, name);
        object.put(name.toString(), toJson(entry.getValue(), path));
      }
      path.remove(level);
      return object.build();
    }
    Object items = plain instanceof Collection<?> collection ? collection.toArray() : plain;
    if (items != null && items.getClass().isArray()) {
      int level = descend(path);
      JsonValue[] elements = new JsonValue[Array.getLength(items)];
      for (int i = 0; i < elements.length; i++) {
        path.set(level, i);
        elements[i] = toJson(Array.get(items, i), path);
      }
      path.remove(level);
      return JsonArray.of(elements);
    }
    return scalar(plain, path);
  }

  private static int descend(List<Object> path) {
    if (path.size() == TreeReader.STANDARD_DEPTH) {
      throw new IllegalArgumentException(
          "the data nests more than " + path.size() + " levels deep, or contains itself");
    }
    path.add("");
    return path.size() - 1;
  }

  private static JsonValue scalar(@Nullable Object plain, List<Object> path) {
    if (plain == null) {
      return JsonNull.INSTANCE;
    } else if (plain instanceof JsonValue value) {
      return value;
    } else if (plain instanceof CharSequence || plain instanceof Character) {
      return JsonString.of(plain.toString());
    } else if (plain instanceof Boolean truth) {
      return JsonBoolean.of(truth);
    } else if (plain instanceof Integer || plain instanceof Long) {
      return JsonNumber.of(((Number) plain).longValue());
    } else if (plain instanceof Number && Decimal.isJsonNumber(plain.toString())) {
      return JsonNumber.parse(plain.toString());
    }
    throw refusal("a map, collection, string, finite number, boolean or null", plain, path);
  }

  private static IllegalArgumentException refusal(
      String expected, @Nullable Object found, List<Object> path) {
    JsonPointer place = JsonPointer.ROOT;
    for (Object step : path) {
      place = place.append(step.toString());
    }
    String what =
        found == null || found instanceof Number
            ? String.valueOf(found)
            : "a " + found.getClass().getName();
    return new IllegalArgumentException(
        "expected " + expected + " but was " + what + " at " + Text.quote(place.value()));
  }

  static @Nullable Object fromJson(JsonValue root) {
    Deque<Runnable> unfilled = new ArrayDeque<>();
    Object plain = shell(root, unfilled);
    while (!unfilled.isEmpty()) {
      unfilled.pop().run();
    }
    return plain;
  }

  /** Returns a scalar, or an empty container to be filled later, which spares the call stack. */
  private static @Nullable Object shell(JsonValue value, Deque<Runnable> unfilled) {
    if (value instanceof JsonObject object) {
      Map<String, @Nullable Object> map = new LinkedHashMap<>();
      unfilled.push(() -> object.forEach((name, member) -> map.put(name, shell(member, unfilled))));
      return map;
    } else if (value instanceof JsonArray array) {
      List<@Nullable Object> list = new ArrayList<>(array.size());
      unfilled.push(() -> array.elements().forEach(element -> list.add(shell(element, unfilled))));
      return list;
    } else if (value instanceof JsonString string) {
      return string.value();
    } else if (value instanceof JsonNumber number) {
      return number.toNumber();
    }
    return value instanceof JsonBoolean truth ? truth.value() : null;
  }
}
