package dev.aguiwire.json.internal;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Map;

/** JSON for people: one member or element to a line, indented by two spaces, at any depth. */
public final class PrettyJson {
  private PrettyJson() {}

  private record Open(Iterator<?> rest, char closer) {}

  /** Returns the text, with no line break at its end. */
  public static String text(JsonValue value) {
    StringBuilder text = new StringBuilder();
    write(value, text);
    return text.toString();
  }

  /** Writes the text piece by piece, or throws {@link UncheckedIOException}. */
  public static void write(JsonValue value, Appendable out) {
    try {
      Deque<Open> open = new ArrayDeque<>();
      boolean first = begin(value, open, out);
      while (!open.isEmpty()) {
        Iterator<?> rest = open.element().rest;
        if (!rest.hasNext()) {
          char closer = open.pop().closer;
          out.append('\n').append("  ".repeat(open.size())).append(closer);
          first = false;
          continue;
        }
        out.append(first ? "\n" : ",\n").append("  ".repeat(open.size()));
        Object next = rest.next();
        if (next instanceof Map.Entry<?, ?> member) {
          out.append(JsonString.of((String) member.getKey()).toString()).append(": ");
          next = member.getValue();
        }
        first = begin((JsonValue) next, open, out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes a scalar or an empty container whole. Opens any other, and returns true. */
  private static boolean begin(JsonValue value, Deque<Open> open, Appendable out)
      throws IOException {
    if (value instanceof JsonObject object && !object.isEmpty()) {
      open.push(new Open(object.members().entrySet().iterator(), '}'));
      out.append('{');
    } else if (value instanceof JsonArray array && !array.isEmpty()) {
      open.push(new Open(array.elements().iterator(), ']'));
      out.append('[');
    } else {
      out.append(value.toString());
      return false;
    }
    return true;
  }
}
