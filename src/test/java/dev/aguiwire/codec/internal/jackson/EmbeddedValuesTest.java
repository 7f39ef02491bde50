package dev.aguiwire.codec.internal.jackson;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.aguiwire.json.JsonValue;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("dev.aguiwire.codec.internal.jackson.Mapper#all")
class EmbeddedValuesTest {
  @Parameter Mapper mapper;

  record Stored(@JsonRawValue String json) {}

  record Point(int x) {}

  @Test
  void aRawValueIsParsed() throws Exception {
    var stored = new Stored("{\"a\": [1.10]}");
    String json = "{\"json\":{\"a\":[1.10]}}";

    assertThat(mapper.convert(stored, JsonValue.class)).hasToString(json);
    assertThat(mapper.fromTree(mapper.toTree(stored), JsonValue.class)).hasToString(json);
  }

  @Test
  void aRawValueThatIsNotJsonIsRefused() {
    assertThatThrownBy(() -> mapper.convert(new Stored("{"), JsonValue.class))
        .hasMessageContainingAll("Cannot read JsonValue", "ends too soon");
  }

  @Test
  void convertValueTakesAPojoNodeOfAnyClass() {
    assertThat(mapper.convert(mapper.arrayOfPojo(new Point(1)), JsonValue.class))
        .hasToString("[{\"x\":1}]");
  }

  @Test
  void treeToValueTakesAPojoNodeOfPlainDataOnly() throws Exception {
    assertThat(mapper.fromTree(mapper.arrayOfPojo(Map.of("x", 1)), JsonValue.class))
        .hasToString("[{\"x\":1}]");
    assertThatThrownBy(() -> mapper.fromTree(mapper.arrayOfPojo(new Point(1)), JsonValue.class))
        .hasMessageContaining(Point.class.getName());
  }
}
