package dev.aguiwire.testing;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPointer;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Tuple;

/** Arbitrary text and free JSON, leaning towards what codecs get wrong. */
public final class JsonGenerators {
  private static final List<String> PIECES =
      List.of(
          "a",
          "Hello",
          " ",
          "type",
          "null",
          "0",
          "-",
          "~",
          "/",
          "\"",
          "\\",
          "\\u0041",
          "\n",
          "\r",
          "\r\n",
          "\t",
          "\n\ndata: ",
          ":",
          "{",
          "}]",
          "\0",
          "\u001f",
          "\u007f",
          "\u0085",
          "é",
          "€",
          "日本語",
          "e\u0301",
          "😀",
          "\u2028",
          "\u2029",
          "\ufeff",
          "\ufffd",
          "\uffff",
          "</script>",
          "__proto__",
          "longer than one machine word, ".repeat(3));
  private static final List<String> LONE_SURROGATES = List.of("\ud83d", "\ude00");
  private static final List<String> DOUBLES =
      List.of("0", "1", "-1", "0.5", "-2.25", "0.1", "1e21", "1.5E-7", "9007199254740991");
  private static final List<String> EXACT_ONLY =
      List.of(
          "-0",
          "-0.0",
          "1.0",
          "1.10",
          "1E+2",
          "1e400",
          "1e-400",
          "9007199254740993",
          "9223372036854775807",
          "-9223372036854775808",
          "9223372036854775808",
          "123456789012345678901234567890",
          "0.1234567890123456789012345678901234567890");

  /** Includes lone surrogates, and numbers that no double holds or that have an odd spelling. */
  public static final JsonGenerators AWKWARD =
      new JsonGenerators(both(PIECES, LONE_SURROGATES), both(DOUBLES, EXACT_ONLY));

  /** Only what UTF-8 text and a double can carry, as in protobuf. */
  public static final JsonGenerators PORTABLE = new JsonGenerators(PIECES, DOUBLES);

  private final List<String> pieces;
  private final List<String> numbers;

  private JsonGenerators(List<String> pieces, List<String> numbers) {
    this.pieces = pieces;
    this.numbers = numbers;
  }

  private static List<String> both(List<String> some, List<String> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }

  public Arbitrary<String> strings() {
    return Arbitraries.oneOf(
        Arbitraries.of("", "m1", "m2", "call_1", "plain text"),
        Arbitraries.of(pieces).list().ofMaxSize(5).map(parts -> String.join("", parts)));
  }

  public Arbitrary<JsonPointer> pointers() {
    return strings()
        .list()
        .ofMaxSize(3)
        .reduce(JsonPointer.ROOT, (pointer, name) -> pointer.append(name));
  }

  public Arbitrary<JsonNumber> numbers() {
    return Arbitraries.oneOf(
        Arbitraries.of(numbers).map(JsonNumber::parse),
        Arbitraries.integers().map(value -> JsonNumber.of((long) value)));
  }

  public Arbitrary<JsonValue> values() {
    return values(2).withoutEdgeCases();
  }

  public Arbitrary<JsonObject> objects() {
    return objects(strings(), values(1)).withoutEdgeCases();
  }

  private Arbitrary<JsonValue> values(int depth) {
    Arbitrary<JsonValue> scalars =
        Arbitraries.oneOf(
            Arbitraries.<JsonValue>of(JsonNull.INSTANCE, JsonBoolean.TRUE, JsonBoolean.FALSE),
            numbers(),
            strings().map(JsonString::of));
    if (depth == 0) {
      return scalars;
    }
    Arbitrary<JsonValue> inner = values(depth - 1);
    Arbitrary<JsonValue> containers =
        Arbitraries.oneOf(inner.list().ofMaxSize(3).map(JsonArray::of), objects(strings(), inner));
    return Arbitraries.frequencyOf(Tuple.of(3, scalars), Tuple.of(2, containers));
  }

  static Arbitrary<JsonObject> objects(Arbitrary<String> names, Arbitrary<JsonValue> values) {
    return Combinators.combine(names, values)
        .as(Map::entry)
        .list()
        .ofMaxSize(3)
        .reduce(JsonObject.EMPTY, (object, entry) -> object.with(entry.getKey(), entry.getValue()));
  }
}
