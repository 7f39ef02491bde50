package dev.aguiwire.json.internal.typed;

import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonType.Conversion;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.jackson.Jackson2Mapping;
import dev.aguiwire.json.internal.jackson.Jackson3Mapping;
import java.io.IOException;

/**
 * A user's way between a class and JSON text.
 *
 * @param name what errors call the class
 */
public record TextMapping<T>(
    String name, Conversion<String, T> reader, Conversion<T, String> writer) {
  private static final int LONGEST_REASON = 400;

  /** Tells the lines of Jackson apart by name, since either may be missing. */
  public static <T> TextMapping<T> ofJackson(Object mapper, Class<T> type) {
    for (Class<?> c = mapper.getClass(); c != null; c = c.getSuperclass()) {
      if (c.getName().equals("com.fasterxml.jackson.databind.ObjectMapper")) {
        return Jackson2Mapping.of(mapper, type);
      } else if (c.getName().equals("tools.jackson.databind.ObjectMapper")) {
        return Jackson3Mapping.of(mapper, type);
      }
    }
    throw notForJson(mapper);
  }

  public static IllegalArgumentException notForJson(Object mapper) {
    return new IllegalArgumentException(
        "expected an ObjectMapper for JSON, of Jackson 2 or 3, but was "
            + mapper.getClass().getName()
            + "; for another library use JsonType.ofText");
  }

  public T read(JsonValue json) {
    T value;
    try {
      value = reader.apply(json.toString());
    } catch (IOException | RuntimeException e) {
      throw failure("cannot read the JSON as ", e);
    }
    if (value == null) {
      throw new IllegalArgumentException("cannot read null as " + name + " with no initial value");
    }
    return value;
  }

  public JsonValue write(T value) {
    try {
      return JsonValue.parse(String.valueOf(writer.apply(value)));
    } catch (IOException | RuntimeException e) {
      throw failure("cannot write as JSON this value of ", e);
    }
  }

  private IllegalArgumentException failure(String what, Exception cause) {
    String reason = String.valueOf(cause.getMessage()).replaceAll("\\s+", " ");
    return new IllegalArgumentException(
        what + name + ": " + Text.safe(Text.shorten(reason, LONGEST_REASON)), cause);
  }
}
