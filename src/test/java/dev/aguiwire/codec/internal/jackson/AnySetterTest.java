package dev.aguiwire.codec.internal.jackson;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonAnySetter;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.json.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("dev.aguiwire.codec.internal.jackson.Mapper#all")
class AnySetterTest {
  @Parameter Mapper mapper;

  private static final ThreadId THREAD = ThreadId.of("t");
  private static final RunId RUN = RunId.of("r");

  static final class ByField {
    @JsonAnySetter final Map<ThreadId, JsonObject> rest = new HashMap<>();
  }

  static final class ByMethod {
    final Map<String, List<Map<RunId, Integer>>> rest = new HashMap<>();

    @JsonAnySetter
    void put(String thread, List<Map<RunId, Integer>> runs) {
      rest.put(thread, runs);
    }
  }

  static final class OfMaps {
    @JsonAnySetter final Map<ThreadId, Map<RunId, Integer>> rest = new HashMap<>();
  }

  record Around(Map<RunId, ByField> runs) {}

  static final class Tree {
    @JsonAnySetter final Map<ThreadId, Tree> rest = new HashMap<>();
  }

  record Forest(Tree first) {}

  @Test
  void aClassMayHoldItself() throws Exception {
    Tree tree = mapper.read("{\"first\":{\"t\":{\"t\":{}}}}", Forest.class).first();

    assertThat(tree.rest.get(THREAD).rest).containsOnlyKeys(THREAD);
  }

  @Test
  void aFieldGetsKeysOfItsType() throws Exception {
    assertThat(mapper.read("{\"t\":{}}", ByField.class).rest)
        .isEqualTo(Map.of(THREAD, JsonObject.EMPTY));
  }

  @Test
  void mapsAmongTheValuesKeepTheirOwnKeyType() throws Exception {
    assertThat(mapper.read("{\"t\":[{\"r\":1}]}", ByMethod.class).rest)
        .isEqualTo(Map.of("t", List.of(Map.of(RUN, 1))));
    assertThat(mapper.read("{\"t\":{\"r\":1}}", OfMaps.class).rest)
        .isEqualTo(Map.of(THREAD, Map.of(RUN, 1)));
  }

  @Test
  void aMapAroundTheClassDoesNotLendItsKeyType() throws Exception {
    assertThat(mapper.read("{\"runs\":{\"r\":{\"t\":{}}}}", Around.class).runs().get(RUN).rest)
        .isEqualTo(Map.of(THREAD, JsonObject.EMPTY));
  }
}
