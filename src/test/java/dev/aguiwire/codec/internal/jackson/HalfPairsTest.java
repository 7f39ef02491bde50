package dev.aguiwire.codec.internal.jackson;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("dev.aguiwire.codec.internal.jackson.Mapper#all")
class HalfPairsTest {
  @Parameter Mapper mapper;

  @Test
  void aStringWithHalfAPairHasNothingBareThatAMapperMightEscape() throws Exception {
    JsonString text = JsonString.of("</b> é&'\"\\\n9😀\ud83d");

    assertThat(mapper.write(text)).matches("\"([A-Za-z0-9 ]|\\\\u[0-9a-f]{4})*\"");
    assertThat(mapper.read(mapper.write(text), JsonValue.class)).isEqualTo(text);
  }
}
