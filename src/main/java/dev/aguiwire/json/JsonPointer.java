package dev.aguiwire.json;

import dev.aguiwire.internal.Text;
import dev.aguiwire.internal.declare.JacksonBinding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A place in a JSON document, written as RFC 6901 says: {@code /cart/0/name}. Within a name, {@code
 * ~0} stands for a tilde and {@code ~1} for a slash. Pointers are immutable.
 */
@JacksonBinding
public final class JsonPointer {
  /** The empty pointer, which names the whole document. */
  public static final JsonPointer ROOT = new JsonPointer("");

  private final String value;

  private JsonPointer(String value) {
    this.value = value;
  }

  /**
   * Returns the pointer with this text.
   *
   * @throws IllegalArgumentException if the text is not empty and does not start with a slash, or
   *     has a tilde that is not followed by 0 or 1
   */
  public static JsonPointer of(String value) {
    if (value.isEmpty()) {
      return ROOT;
    }
    if (value.charAt(0) != '/') {
      throw new IllegalArgumentException(
          "expected a JSON Pointer, which is empty or starts with /, but was " + Text.quote(value));
    }
    for (int at = value.indexOf('~'); at >= 0; at = value.indexOf('~', at + 1)) {
      if (!value.startsWith("0", at + 1) && !value.startsWith("1", at + 1)) {
        throw new IllegalArgumentException(
            "expected a JSON Pointer, in which a tilde is written ~0, but was "
                + Text.quote(value));
      }
    }
    return new JsonPointer(value);
  }

  /** Returns the pointer's text. */
  public String value() {
    return value;
  }

  /** Returns the pointer to a member of the object here. The name is escaped as needed. */
  public JsonPointer append(String name) {
    return new JsonPointer(value + '/' + name.replace("~", "~0").replace("/", "~1"));
  }

  /** Returns the pointer to an element of the array here. The index must not be negative. */
  public JsonPointer append(int index) {
    if (index < 0) {
      throw new IllegalArgumentException("expected an index of 0 or more but was " + index);
    }
    return new JsonPointer(value + '/' + index);
  }

  /** Returns the names and indexes that lead here, without escapes, as an unmodifiable list. */
  public List<String> segments() {
    List<String> segments = new ArrayList<>(4);
    boolean escaped = value.indexOf('~') >= 0;
    int start = 1;
    while (start <= value.length()) {
      int slash = value.indexOf('/', start);
      int end = slash < 0 ? value.length() : slash;
      String segment = value.substring(start, end);
      segments.add(escaped ? segment.replace("~1", "/").replace("~0", "~") : segment);
      start = end + 1;
    }
    return Collections.unmodifiableList(segments);
  }

  @Nullable JsonValue resolve(JsonValue document) {
    JsonValue current = document;
    for (String segment : segments()) {
      current = child(current, segment);
      if (current == null) {
        return null;
      }
    }
    return current;
  }

  static @Nullable JsonValue child(JsonValue parent, String segment) {
    if (parent instanceof JsonArray array) {
      int index = index(segment);
      return index >= 0 && index < array.size() ? array.get(index) : null;
    }
    return parent instanceof JsonObject object ? object.get(segment) : null;
  }

  /** Returns the index that a segment spells, at most the largest int, or -1 if it spells none. */
  static int index(String segment) {
    if (segment.isEmpty() || (segment.length() > 1 && segment.charAt(0) == '0')) {
      return -1;
    }
    long index = 0;
    for (int i = 0; i < segment.length(); i++) {
      char digit = segment.charAt(i);
      if (digit < '0' || digit > '9') {
        return -1;
      }
      index = Math.min(Integer.MAX_VALUE, index * 10 + (digit - '0'));
    }
    return (int) index;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JsonPointer that && value.equals(that.value);
  }

  @Override
  public int hashCode() {
    return value.hashCode();
  }

  /** Returns the pointer's text. */
  @Override
  public String toString() {
    return value;
  }
}
