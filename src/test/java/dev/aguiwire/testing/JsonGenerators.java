package dev.aguiwire.testing;

import static java.util.stream.Collectors.joining;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPointer;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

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
    return Arbitraries.randomValue(this::string);
  }

  public Arbitrary<JsonValue> values() {
    return Arbitraries.randomValue(random -> value(3, random));
  }

  public Arbitrary<JsonObject> objects() {
    return Arbitraries.randomValue(random -> object("", 3, random));
  }

  String string(Random random) {
    if (random.nextBoolean()) {
      return pick(List.of("", "m1", "m2", "call_1", "plain text"), random);
    }
    return Stream.generate(() -> pick(pieces, random)).limit(random.nextInt(6)).collect(joining());
  }

  JsonPointer pointer(Random random) {
    JsonPointer pointer = JsonPointer.ROOT;
    for (int left = random.nextInt(4); left > 0; left--) {
      pointer = pointer.append(string(random));
    }
    return pointer;
  }

  JsonValue value(int depth, Random random) {
    return switch (random.nextInt(depth > 0 ? 8 : 6)) {
      case 0 -> JsonNull.INSTANCE;
      case 1 -> JsonBoolean.of(random.nextBoolean());
      case 2 -> JsonNumber.parse(pick(numbers, random));
      case 3 -> JsonNumber.of((long) random.nextInt() >> random.nextInt(32));
      case 4, 5 -> JsonString.of(string(random));
      case 6 -> object("", depth, random);
      default ->
          JsonArray.of(
              Stream.generate(() -> value(depth - 1, random)).limit(random.nextInt(4)).toList());
    };
  }

  JsonObject object(String namePrefix, int depth, Random random) {
    var members = JsonObject.builder();
    for (int left = random.nextInt(4); left > 0; left--) {
      members.put(namePrefix + string(random), value(depth - 1, random));
    }
    return members.build();
  }

  static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
