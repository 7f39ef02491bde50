package dev.aguiwire.codec.internal.jackson;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.ShapeException;
import dev.aguiwire.event.EventBase;
import dev.aguiwire.json.JsonObject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("dev.aguiwire.codec.internal.jackson.Mapper#all")
class BaseAndVersionTest {
  @Parameter Mapper mapper;

  record Counts(Map<ProtocolVersion, Integer> peers) {}

  @Test
  void aBaseIsTheMembersThatItGivesAnEvent() throws Exception {
    EventBase base = EventBase.EMPTY.withTimestamp(7).withExtensions(JsonObject.EMPTY.with("x", 1));

    assertThat(mapper.write(EventBase.EMPTY)).isEqualTo("{}");
    assertThat(mapper.read("{}", EventBase.class)).isEqualTo(EventBase.EMPTY);
    assertThat(mapper.write(base)).isEqualTo("{\"timestamp\":7,\"x\":1}");
    assertThat(mapper.read(mapper.write(base), EventBase.class)).isEqualTo(base);
  }

  @Test
  void aVersionIsItsText() throws Exception {
    var counts = new Counts(Map.of(ProtocolVersion.of("1.10"), 2));

    assertThat(mapper.write(ProtocolVersion.V1_1)).isEqualTo("\"1.1\"");
    assertThat(mapper.read("\"1.1\"", ProtocolVersion.class)).isSameAs(ProtocolVersion.V1_1);
    assertThat(mapper.write(counts)).isEqualTo("{\"peers\":{\"1.10\":2}}");
    assertThat(mapper.read(mapper.write(counts), Counts.class)).isEqualTo(counts);
  }

  @Test
  void whatIsNoVersionIsRefused() {
    for (String json : List.of("\"one\"", "1.1", "{}")) {
      assertThatThrownBy(() -> mapper.read(json, ProtocolVersion.class))
          .hasCauseInstanceOf(ShapeException.class);
    }
  }
}
