package dev.aguiwire.codec.internal.jackson;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.event.StateSnapshotEvent;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonValue;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("dev.aguiwire.codec.internal.jackson.Mapper#all")
class DepthTest {
  @Parameter Mapper mapper;

  private static final String REFUSAL = "nests more than 1000 levels";

  private static JsonValue nested(int depth) {
    JsonValue value = JsonArray.of(JsonValue.parse("1"));
    while (value.depth() < depth) {
      value = JsonArray.of(value);
    }
    return value;
  }

  @Test
  void aThousandLevelsPass() throws Exception {
    JsonValue deepest = nested(1000);

    assertThat(mapper.convert(deepest, JsonValue.class)).isEqualTo(deepest);
    assertThat(mapper.withoutDepthBound().read(deepest.toString(), JsonValue.class))
        .isEqualTo(deepest);
  }

  @Test
  void moreAreNotWritten() {
    for (Object deep : List.of(nested(1001), nested(20_000), StateSnapshotEvent.of(nested(1000)))) {
      assertThatThrownBy(() -> mapper.write(deep)).hasMessageContaining(REFUSAL);
      assertThatThrownBy(() -> mapper.toTree(deep)).hasMessageContaining(REFUSAL);
      assertThatThrownBy(() -> mapper.convert(deep, Object.class)).hasMessageContaining(REFUSAL);
    }
  }

  @Test
  void moreAreNotRead() {
    for (String innermost : List.of("[]", "{}")) {
      String json = "[".repeat(1000) + innermost + "]".repeat(1000);

      assertThatThrownBy(() -> mapper.withoutDepthBound().read(json, JsonValue.class))
          .hasMessageContaining(REFUSAL);
    }
  }

  @Test
  void theLevelsOfAnEmbeddedValueCount() {
    Object tree = mapper.arrayOfPojo(nested(1000));

    assertThatThrownBy(() -> mapper.fromTree(tree, JsonValue.class)).hasMessageContaining(REFUSAL);
  }
}
