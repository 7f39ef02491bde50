package dev.aguiwire.codec.internal.fast;

import dev.aguiwire.codec.internal.fast.NameGuesses.Name;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.Containers;
import java.util.Arrays;

/** Reads free JSON from a cursor, and measures objects on the way rather than in a second pass. */
final class ValueReader {
  private static final Containers CONTAINERS = Containers.instance();

  private final JsonCursor json;
  private int nameContext;
  private int depthOfLastValue;

  ValueReader(JsonCursor json) {
    this.json = json;
  }

  JsonValue value() {
    int first = json.peek();
    if (first == '{') {
      return object();
    } else if (first == '[') {
      return array();
    }
    depthOfLastValue = 0;
    return first == '"' ? JsonString.of(json.peekedString()) : unquoted(first);
  }

  private JsonValue unquoted(int first) {
    return switch (first) {
      case 't', 'f' -> JsonBoolean.of(json.bool());
      case 'n' -> {
        json.expectNull();
        yield JsonNull.INSTANCE;
      }
      default -> json.number();
    };
  }

  /** Reads a member's name and the colon after it. */
  Name name() {
    Name name = NameGuesses.read(json, nameContext);
    nameContext = name.contextAfter(nameContext);
    return name;
  }

  JsonObject object() {
    json.peek();
    int start = json.compactPosition();
    if (!json.open('{', '}')) {
      depthOfLastValue = 1;
      return JsonObject.EMPTY;
    }
    Object[] pairs = new Object[8];
    int end = 0;
    int deepest = 0;
    long nameBits = 0;
    do {
      Name name = name();
      if ((nameBits & name.bit) != 0 && end < 2 * Containers.MOST_FLAT_MEMBERS) {
        refuseRepeat(name.text, pairs, end);
      }
      nameBits |= name.bit;
      pairs = end == pairs.length ? Arrays.copyOf(pairs, 2 * end) : pairs;
      pairs[end++] = name.text;
      pairs[end++] = value();
      deepest = Math.max(deepest, depthOfLastValue);
    } while (json.hasMore('}'));
    depthOfLastValue = deepest + 1;
    JsonObject object =
        CONTAINERS.object(trimmed(pairs, end), deepest + 1, json.compactPosition() - start);
    if (object.size() != end / 2) {
      throw Unusual.INPUT;
    }
    return object;
  }

  private static void refuseRepeat(String name, Object[] pairs, int end) {
    for (int i = 0; i < end; i += 2) {
      if (pairs[i].hashCode() == name.hashCode() && name.equals(pairs[i])) {
        throw Unusual.INPUT;
      }
    }
  }

  private JsonArray array() {
    if (!json.open('[', ']')) {
      depthOfLastValue = 1;
      return JsonArray.EMPTY;
    }
    Object[] elements = new Object[1];
    int count = 0;
    do {
      elements = count == elements.length ? Arrays.copyOf(elements, 2 * count + 2) : elements;
      elements[count++] = value();
    } while (json.hasMore(']'));
    JsonArray array = CONTAINERS.array(trimmed(elements, count));
    depthOfLastValue = array.depth();
    return array;
  }

  private static Object[] trimmed(Object[] items, int length) {
    return length == items.length ? items : Arrays.copyOf(items, length);
  }
}
