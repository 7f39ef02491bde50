package dev.aguiwire.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.json.internal.PrettyJson;
import dev.aguiwire.testing.Generators;
import dev.aguiwire.testing.JsonGenerators;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonValueTest {
  @Test
  void orderDigitsAndLoneSurrogatesSurviveARoundTrip() {
    String json = "{\"z\":1.10,\"a\":[-0,1E+2,null,true,{}],\"\\ud83d\":\"\\ude00\\n\\u0000é😀\"}";
    assertThat(JsonValue.parse(json)).hasToString(json);
  }

  @Test
  void aByteOrderMarkIsPassedOver() {
    assertThat(JsonValue.parse("\uFEFF{}\r\n")).isEqualTo(JsonObject.EMPTY);
  }

  @Test
  void anyValueReadsBackFromItsCompactAndItsIndentedText() {
    for (JsonValue value : Generators.sample(JsonGenerators.AWKWARD.values(), 1, 1000)) {
      assertThat(JsonValue.parse(value.toString())).isEqualTo(value).hasSameHashCodeAs(value);
      assertThat(JsonValue.parse(PrettyJson.text(value))).hasToString(value.toString());
      assertThat(JsonValue.from(value.toPlain())).isEqualTo(value);
    }
  }

  @Test
  void aPairIsWrittenWholeWhereverItLiesInALongString() {
    for (int before = 1020; before < 1028; before++) {
      String text = "\u0001".repeat(before) + "😀";
      assertThat(JsonString.of(text)).hasToString('"' + "\\u0001".repeat(before) + "😀\"");
    }
  }

  @Test
  void theOrderOfMembersDoesNotCountButThatOfElementsDoes() {
    JsonValue value = JsonValue.parse("{\"a\":[1,2],\"b\":null}");
    JsonValue reordered = JsonValue.parse("{\"b\":null,\"a\":[1.0,2e0]}");
    assertThat(value).isEqualTo(reordered).hasSameHashCodeAs(reordered);
    assertThat(value).isNotEqualTo(JsonValue.parse("{\"a\":[2,1],\"b\":null}"));
    assertThat(value).isNotEqualTo(JsonValue.parse("{\"a\":[1,2]}"));
    assertThat(JsonValue.parse("[[]]")).isNotEqualTo(JsonValue.parse("[{}]"));
  }

  @ParameterizedTest
  @CsvSource({"1000, 1.0e3", "0, -0.0e9", "0.05, 5E-2", "1e99999999999, 10e99999999998"})
  void numbersCompareByValue(String one, String other) {
    assertThat(JsonValue.parse(one))
        .isEqualTo(JsonValue.parse(other))
        .hasSameHashCodeAs(JsonValue.parse(other));
  }

  @Test
  void numbersAreOrderedAsTheirValuesAre() {
    List<JsonNumber> rising =
        List.of("-1e999999999", "-12", "-1.19", "0", "1e-999999999", "0.5", "0.51", "9", "1e1")
            .stream()
            .map(JsonNumber::parse)
            .toList();
    assertThat(rising).isSorted().doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({
    "1.0e3, true, true",
    "1.5, false, false",
    "1e-999999999, false, false",
    "1e999999999, true, false",
    "-9223372036854775808, true, true",
    "9223372036854775808, true, false"
  })
  void wholenessIsAMatterOfValue(String text, boolean integer, boolean fitsLong) {
    JsonNumber number = JsonNumber.parse(text);
    assertThat(number.isInteger()).isEqualTo(integer);
    assertThat(number.isLong()).isEqualTo(fitsLong);
    if (fitsLong) {
      assertThat(number.longValueExact()).isEqualTo(new BigDecimal(text).longValueExact());
    } else {
      assertThatThrownBy(number::longValueExact).isInstanceOf(ArithmeticException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-", "01", "1.", ".5", "+1", "1e", "1e+", "1 ", "NaN", "١"})
  void onlyJsonsGrammarMakesANumber(String text) {
    assertThatIllegalArgumentException().isThrownBy(() -> JsonNumber.parse(text));
  }

  @Test
  void plainNumbersAreOfTheNarrowestTypeThatLosesNothing() {
    assertThat(JsonValue.parse("[1,4294967296,18446744073709551616,0.1,1e400]").toPlain())
        .isEqualTo(List.of(1, 1L << 32, BigInteger.TWO.pow(64), 0.1, new BigDecimal("1e400")));
  }

  @Test
  void plainDataThatIsNotJsonIsRefusedWithItsPlace() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> JsonValue.from(Map.of("a", List.of(1, Double.NaN))))
        .withMessageEndingWith("but was NaN at \"/a/1\"");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> JsonValue.from(List.of(Map.of(7, 1))))
        .withMessage("expected a string as a key but was 7 at \"/0\"");
    Map<String, Object> cycle = new HashMap<>();
    cycle.put("self", cycle);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> JsonValue.from(cycle))
        .withMessageContaining("contains itself");
  }

  @Test
  void nothingThatWentInOrCameOutCanChangeAValue() {
    List<JsonValue> elements = new ArrayList<>(List.of(JsonNull.INSTANCE));
    JsonArray array = JsonArray.of(elements);
    JsonObject.Builder builder = JsonObject.builder().put("a", array);
    JsonObject object = builder.build();
    elements.clear();
    builder.put("a", 1);
    for (Runnable change :
        List.<Runnable>of(
            array.elements()::clear,
            object.members()::clear,
            () -> object.members().remove("a"),
            () -> object.members().entrySet().iterator().next().setValue(JsonNull.INSTANCE))) {
      assertThatThrownBy(change::run).isInstanceOf(UnsupportedOperationException.class);
    }
    assertThat(object).hasToString("{\"a\":[null]}");
  }

  @Test
  void noDepthOverflowsTheStack() {
    JsonValue one = nested(JsonNumber.of(1), 20_000);
    JsonValue same = nested(JsonNumber.parse("1.0"), 20_000);
    assertThat(one.depth()).isEqualTo(20_000);
    assertThat(one.equals(same)).isTrue();
    assertThat(one.hashCode()).isEqualTo(same.hashCode());
    assertThat((long) one.toString().length()).isEqualTo(one.textLength());
    assertThat(one.toPlain() instanceof Map).isTrue();
  }

  static JsonValue nested(JsonValue core, int depth) {
    JsonValue value = core;
    for (int level = 0; level < depth; level++) {
      value = level % 2 == 0 ? JsonArray.of(value) : JsonObject.EMPTY.with("a", value);
    }
    return value;
  }

  @Test
  void pointersFindWhatRfc6901Says() {
    JsonValue document = JsonValue.parse("{\"foo\":[\"bar\"],\"\":0,\"a/b\":1,\"m~n\":2,\"~1\":3}");
    assertThat(document.find("")).contains(document);
    assertThat(document.find("/foo/0")).contains(JsonString.of("bar"));
    assertThat(List.of("/", "/a~1b", "/m~0n", "/~01"))
        .map(pointer -> document.find(pointer).orElseThrow().toString())
        .containsExactly("0", "1", "2", "3");
    assertThat(List.of("/foo/00", "/foo/-", "/foo/1", "/foo/4294967296", "/foo/+0", "/foo/0/0"))
        .allSatisfy(pointer -> assertThat(document.find(pointer)).isEmpty());
    assertThat(JsonPointer.ROOT.append("~/").append(2)).hasToString("/~0~1/2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "#/a", "/~", "/~2"})
  void textThatIsNoPointerIsRefused(String text) {
    assertThatIllegalArgumentException().isThrownBy(() -> JsonPointer.of(text));
  }
}
