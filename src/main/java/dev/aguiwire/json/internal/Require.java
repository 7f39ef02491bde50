package dev.aguiwire.json.internal;

import dev.aguiwire.internal.Text;
import dev.aguiwire.internal.declare.Declared;
import dev.aguiwire.internal.declare.Discriminator;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The checks that keep a record from being built in a state that the schema forbids. */
public final class Require {
  /** The largest integer that every JSON reader holds exactly, 2^53 - 1. */
  public static final long MAX_INTEGER = (1L << 53) - 1;

  public static final String MAX_INTEGER_TEXT = "" + MAX_INTEGER;

  /** The one optional field whose null is refused in every mode. */
  public static final String SUBAGENT_TAG = "subagentRunId";

  private Require() {}

  public static <T> T present(@Nullable T value, String name) {
    if (value == null) {
      throw new NullPointerException(name + " is required");
    }
    return value;
  }

  public static <T> List<T> list(List<T> elements, String name) {
    present(elements, name);
    try {
      return List.copyOf(elements);
    } catch (NullPointerException e) {
      throw (NullPointerException)
          new NullPointerException(name + " must not hold null").initCause(e);
    }
  }

  public static <T> @Nullable List<T> optionalList(@Nullable List<T> elements, String name) {
    return elements == null ? null : list(elements, name);
  }

  public static <T> List<T> nonEmptyList(List<T> elements, String name) {
    List<T> copy = list(elements, name);
    if (copy.isEmpty()) {
      throw new IllegalArgumentException(name + " must not be empty");
    }
    return copy;
  }

  public static void notJsonNull(@Nullable JsonValue value, String name) {
    if (value instanceof JsonNull) {
      throw new IllegalArgumentException(name + " must not be JSON null; leave it out instead");
    }
  }

  public static void count(@Nullable Long value, String name) {
    within(value, 0, name);
  }

  public static void safeInteger(@Nullable Long value, String name) {
    within(value, -MAX_INTEGER, name);
  }

  private static void within(@Nullable Long value, long minimum, String name) {
    if (value != null && (value < minimum || value > MAX_INTEGER)) {
      throw new IllegalArgumentException(
          name + " must be from " + minimum + " to " + MAX_INTEGER + " but was " + value);
    }
  }

  /** Returns the value if it is a whole number that every JSON reader holds exactly. */
  public static @Nullable Long safeIntegerOrNull(@Nullable JsonValue value) {
    // Every integer beyond the bound rounds to a double that is beyond it too.
    return value instanceof JsonNumber number
            && number.isInteger()
            && Math.abs(number.doubleValue()) <= (double) MAX_INTEGER
        ? number.longValueExact()
        : null;
  }

  public static void absentOr(Object allowed, @Nullable Object value, String name) {
    if (value != null && !allowed.equals(value)) {
      throw new IllegalArgumentException(
          name + " must be absent or " + Text.quote(allowed) + " but was " + Text.quote(value));
    }
  }

  /** Refuses extensions that would be written beside, or read back as, a field of the record. */
  public static void onlyUnknown(JsonObject extensions, Class<? extends Record> owner) {
    if (present(extensions, "extensions").isEmpty()) {
      return;
    }
    for (Declared.Member member : Declared.members(owner)) {
      if (extensions.has(member.name())) {
        throw new IllegalArgumentException(
            "extensions must not hold the known member " + Text.quote(member.name()));
      }
    }
  }

  /** Refuses an object that would be read back as a known member of the union, or not at all. */
  public static void unknownVariant(JsonObject json, Class<?> unionType) {
    String member = unionType.getAnnotation(Discriminator.class).member();
    String tag = discriminator(present(json, "json"), member);
    Class<?> known = Declared.variants(unionType).get(tag);
    if (known != null) {
      throw new IllegalArgumentException(
          Text.quote(tag) + " is known; use " + known.getSimpleName());
    }
  }

  public static String discriminator(JsonObject json, String member) {
    if (json.get(member) instanceof JsonString tag) {
      return tag.value();
    }
    throw new IllegalArgumentException(member + " must be present, and a string");
  }

  /** Indexes the constants of a vocabulary by their spelling. */
  public static <T> Map<String, T> byValue(List<T> constants) {
    Map<String, T> index = new HashMap<>();
    for (T constant : constants) {
      index.put(constant.toString(), constant);
    }
    return index;
  }
}
