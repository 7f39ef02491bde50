package dev.aguiwire.codec.internal.jackson;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.StepStartedEvent;
import dev.aguiwire.json.JsonObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("dev.aguiwire.codec.internal.jackson.Mapper#all")
class TaggedWrapperTest {
  @Parameter Mapper mapper;

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
  @JsonSubTypes({
    @JsonSubTypes.Type(value = Data.class, name = "data"),
    @JsonSubTypes.Type(value = Sent.class, name = "sent")
  })
  interface Tagged {}

  record Data(JsonObject members) implements Tagged {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    Data {}
  }

  record Sent(Event event) implements Tagged {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    Sent {}
  }

  @Test
  void readingGoesOnFromWhereverTheTagWas() throws Exception {
    String json =
        """
        [{"kind":"data","a":1,"b":{}}, {"a":1,"kind":"data","b":{}}, {"a":1,"b":{},"kind":"data"},
         {"kind":"data"}, {"kind":"sent","type":"STEP_STARTED","stepName":"plan"}]
        """;
    var data = new Data(JsonObject.EMPTY.with("a", 1).with("b", JsonObject.EMPTY));

    assertThat(mapper.read(json, Tagged[].class))
        .containsExactly(
            data, data, data, new Data(JsonObject.EMPTY), new Sent(StepStartedEvent.of("plan")));
  }
}
