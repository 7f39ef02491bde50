package dev.aguiwire.json;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.internal.TextEncoding;
import dev.aguiwire.json.internal.TreeReader;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Any JSON value.
 *
 * <p>Instances come from {@link #parse}, {@link #from} and the factories of the six kinds. Objects
 * keep the order of their members and numbers keep their digits, but neither counts in {@code
 * equals}. {@code toString} gives compact JSON. Values are deeply immutable and safe to share.
 */
@JacksonBinding
public sealed interface JsonValue
    permits JsonObject, JsonArray, JsonString, JsonNumber, JsonBoolean, JsonNull {

  /**
   * Reads one JSON document, after any byte order mark. Where an object repeats a name, the last
   * value counts.
   *
   * @throws IllegalArgumentException if the text is not exactly one JSON value, nests more than
   *     1,000 levels deep or has a number of more than 1,000 characters
   */
  static JsonValue parse(String json) {
    return TreeReader.standard().read(TextEncoding.withoutMark(json));
  }

  /**
   * Copies plain Java data: maps with string keys, collections, arrays, character sequences,
   * numbers, booleans, null and JSON values.
   *
   * @throws IllegalArgumentException if the data holds anything else, a number that is not finite,
   *     or more than 1,000 levels, as it does if it contains itself
   */
  static JsonValue from(@Nullable Object plain) {
    return PlainData.toJson(plain);
  }

  /**
   * Returns a fresh copy as ordered maps, lists, strings, booleans, numbers and null. A number
   * written as an integer becomes the first of {@code Integer}, {@code Long} and {@code BigInteger}
   * that holds it. Any other becomes a {@code Double}, or a {@code BigDecimal} if a double would
   * lose digits.
   */
  default @Nullable Object toPlain() {
    return PlainData.fromJson(this);
  }

  /**
   * Returns the value at a JSON Pointer such as {@code /cart/0}, if there is one.
   *
   * @throws IllegalArgumentException if the text is not a JSON Pointer
   */
  default Optional<JsonValue> find(String pointer) {
    return find(JsonPointer.of(pointer));
  }

  /** Returns the value at a JSON Pointer, if there is one. */
  default Optional<JsonValue> find(JsonPointer pointer) {
    return Optional.ofNullable(pointer.resolve(this));
  }

  /**
   * Returns how many objects and arrays lie within one another here, in constant time: 0 for a
   * string, 1 for {@code []}, 2 for {@code [{}]}.
   */
  default int depth() {
    return 0;
  }

  /**
   * Returns the length of this value as compact JSON, in constant time. A character that would be
   * escaped counts once, a shared part counts wherever it appears, and the count stops at {@code
   * Long.MAX_VALUE}.
   */
  long textLength();
}
