package dev.aguiwire.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.testing.JsonGenerators;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class DiffTest {
  @Provide
  Arbitrary<JsonValue> values() {
    return JsonGenerators.AWKWARD.values();
  }

  /** Few names and scalars, so that two values have much in common. */
  @Provide
  Arbitrary<JsonValue> alike() {
    Arbitrary<JsonValue> scalars = Arbitraries.of("a", "b", "c").map(DiffTest::padded);
    Arbitrary<String> names = Arbitraries.of("", "0", "-", "~/");
    Arbitrary<JsonValue> parts =
        Arbitraries.oneOf(
            scalars,
            scalars.list().ofMaxSize(6).map(JsonArray::of),
            Arbitraries.maps(names, scalars).ofMaxSize(3).map(JsonObject::of));
    return parts.list().ofMaxSize(10).map(JsonArray::of);
  }

  /** Long enough that an edit is shorter than a replacement of its container. */
  private static JsonValue padded(Object content) {
    return JsonString.of(content + " ".repeat(200));
  }

  @Property(seed = "1", tries = 2000)
  void aDiffTurnsAnyValueIntoAnyOther(
      @ForAll("values") JsonValue a, @ForAll("values") JsonValue b) {
    assertThat(JsonPatch.diff(a, b).apply(a)).isEqualTo(b);
    assertThat(JsonPatch.diff(a, JsonValue.parse(a.toString())).operations()).isEmpty();
  }

  @Property(seed = "2", tries = 2000)
  void aDiffTurnsAValueIntoASimilarOne(@ForAll("alike") JsonValue a, @ForAll("alike") JsonValue b) {
    assertThat(JsonPatch.diff(a, b).apply(a)).isEqualTo(b);
  }

  @Example
  void aChangeDeepInsideIsOneOperationThere() {
    JsonValue before = JsonValue.parse("{\"todos\":[{\"done\":false},{\"done\":false}],\"n\":1}");
    JsonValue after = JsonValue.parse("{\"n\":1.0,\"todos\":[{\"done\":false},{\"done\":true}]}");
    assertThat(JsonPatch.diff(before, after))
        .hasToString("[{\"op\":\"replace\",\"path\":\"/todos/1/done\",\"value\":true}]");
  }

  @Example
  void scatteredEditsOfALongArrayAreOneOperationEach() {
    JsonArray before = numbers(0, 20_000);
    JsonValue x = JsonString.of("x");
    assertThat(JsonPatch.diff(before, before.without(0).with(99, x).insert(5000, x).append(x)))
        .isEqualTo(
            JsonPatch.of(
                RemoveOperation.of("/0"),
                ReplaceOperation.of("/99", x),
                AddOperation.of("/5000", x),
                AddOperation.of("/20000", x)));
  }

  @Example
  void aContainerThatChangedThroughoutIsReplacedWhole() {
    JsonArray after = numbers(5000, 10_000);
    assertThat(JsonPatch.diff(numbers(0, 5000), after).operations())
        .containsExactly(ReplaceOperation.of("", after));
  }

  @Example
  void aDeepValueIsDiffedAndPatched() {
    JsonValue before = JsonValueTest.nested(JsonBoolean.FALSE, 3000);
    JsonValue after = JsonValueTest.nested(JsonBoolean.TRUE, 3000);
    JsonPatch patch = JsonPatch.diff(before, after);
    assertThat(patch.operations()).hasSize(1);
    assertThat(patch.apply(before).equals(after)).isTrue();
  }

  private static JsonArray numbers(int from, int to) {
    List<JsonNumber> numbers = IntStream.range(from, to).mapToObj(JsonNumber::of).toList();
    return JsonArray.of(numbers);
  }
}
