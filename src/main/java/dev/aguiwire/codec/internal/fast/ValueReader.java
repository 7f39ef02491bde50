package dev.aguiwire.codec.internal.fast;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.Arrays;

/** Reads free JSON from a cursor. */
final class ValueReader {
  private final JsonCursor json;
  private int nameContext;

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
  String name() {
    NameGuesses.Name name = NameGuesses.read(json, nameContext);
    nameContext = name.contextAfter(nameContext);
    return name.text;
  }

  JsonObject object() {
    if (!json.open('{', '}')) {
      return JsonObject.EMPTY;
    }
    JsonObject.Builder members = JsonObject.builder();
    int count = 0;
    do {
      members.put(name(), value());
      count++;
    } while (json.hasMore('}'));
    JsonObject object = members.build();
    if (object.size() != count) {
      throw Unusual.INPUT; // A name came twice.
    }
    return object;
  }

  private JsonArray array() {
    if (!json.open('[', ']')) {
      return JsonArray.EMPTY;
    }
    JsonValue[] elements = new JsonValue[1];
    int count = 0;
    do {
      elements = count == elements.length ? Arrays.copyOf(elements, 2 * count + 2) : elements;
      elements[count++] = value();
    } while (json.hasMore(']'));
    return JsonArray.of(count == elements.length ? elements : Arrays.copyOf(elements, count));
  }
}
