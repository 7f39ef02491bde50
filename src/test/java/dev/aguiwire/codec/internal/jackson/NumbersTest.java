package dev.aguiwire.codec.internal.jackson;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.event.Event;
import dev.aguiwire.json.JsonValue;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("dev.aguiwire.codec.internal.jackson.Mapper#all")
class NumbersTest {
  @Parameter Mapper mapper;

  private static final JsonValue NUMBERS =
      JsonValue.parse("[1.5,1.10,1e400,1e-400,0.12345678901234567890123,-0,9007199254740993.0]");

  @Test
  void theTreeOfAnEventIsTheTreeOfItsText() throws Exception {
    String json = "{\"type\":\"STATE_SNAPSHOT\",\"snapshot\":{\"price\":1.5,\"rate\":0.0001}}";

    assertThat(mapper.toTree(mapper.read(json, Event.class))).isEqualTo(mapper.readTree(json));
  }

  @Test
  void aTreeKeepsTheValueOfEveryNumber() throws Exception {
    assertThat(mapper.fromTree(mapper.toTree(NUMBERS), JsonValue.class)).isEqualTo(NUMBERS);
  }

  @Test
  void anotherFormatKeepsTheValueOfEveryNumber() throws Exception {
    Mapper yaml = mapper.forYaml();

    assertThat(yaml.read(yaml.write(NUMBERS), JsonValue.class)).isEqualTo(NUMBERS);
    assertThat(yaml.write(NUMBERS)).contains("1.10");
  }

  @Test
  void plainDataHasADoubleUnlessThatWouldChangeTheValue() {
    assertThat(mapper.convert(JsonValue.parse("[1.5,1.10,1e400]"), Object.class))
        .isEqualTo(List.of(1.5, 1.1, new BigDecimal("1e400")));
  }

  @Test
  void aNumberThatNoJavaTypeHoldsIsWrittenOnlyAsJsonText() throws Exception {
    JsonValue huge = JsonValue.parse("1e99999999999");

    assertThat(mapper.write(huge)).isEqualTo("1e99999999999");
    assertThatThrownBy(() -> mapper.toTree(huge))
        .isNotInstanceOf(ArithmeticException.class)
        .hasMessageContaining("beyond the range of a BigDecimal");
  }

  @Test
  void aWrappedGeneratorOfJsonKeepsTheSpelling() throws Exception {
    var text = new StringWriter();
    if (mapper instanceof Mapper.Two two) {
      try (var out = two.mapper().createGenerator(text)) {
        two.mapper()
            .writeValue(
                new com.fasterxml.jackson.core.util.JsonGeneratorDelegate(out, false), NUMBERS);
      }
    } else if (mapper instanceof Mapper.Three three) {
      try (var out = three.mapper().createGenerator(text)) {
        three
            .mapper()
            .writeValue(new tools.jackson.core.util.JsonGeneratorDelegate(out, false), NUMBERS);
      }
    }

    assertThat(text).hasToString(NUMBERS.toString());
  }
}
