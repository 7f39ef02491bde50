package dev.aguiwire.codec.internal.jackson;

import static dev.aguiwire.ProtocolVersion.V1_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.aguiwire.codec.ShapeException;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventType;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.StepStartedEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.UnknownEvent;
import dev.aguiwire.id.RunId;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonPointer;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.Role;
import dev.aguiwire.testing.Generators;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.core.json.PackageVersion;

@ParameterizedClass
@MethodSource("dev.aguiwire.codec.internal.jackson.Mapper#all")
class UsersMapperTest {
  private static final List<Object> DOCUMENTS =
      Generators.sample(Generators.of(V1_1).withUnknownMaterial().documents(), 11, 400);
  private static final Pattern HALF_A_PAIR_IN_A_NAME =
      Pattern.compile("(?i)\\\\ud[89a-f](?:[^\"\\\\]|\\\\.)*+\":");
  private static final String STEP = "{\"type\":\"STEP_STARTED\",\"stepName\":\"plan\"}";

  @Parameter Mapper mapper;

  record Envelope(
      List<Event> events, RunId run, Role role, MessageContent content, JsonPatch patch) {}

  record Keyed(
      Map<RunId, Integer> runs, Map<EventType, Integer> types, Map<JsonPointer, Integer> places) {}

  record Free(JsonValue value, JsonObject object) {}

  record Cart(int items, BigDecimal total, List<String> tags) {}

  record Cached(@JsonTypeInfo(use = JsonTypeInfo.Id.CLASS) Event value) {}

  @Test
  void anyValueIsWrittenAsOurCodecWritesItToTheLastDigit() throws Exception {
    for (Object value : DOCUMENTS) {
      String expected = Unbinder.toJson(value).toString();

      assertThat(JsonValue.parse(mapper.write(value))).hasToString(expected);
      assertThat(JsonValue.parse(new String(mapper.writeBytes(value), UTF_8)))
          .hasToString(expected);
    }
  }

  @Test
  void anyValueIsReadBackToTheLastDigit() throws Exception {
    for (Object value : DOCUMENTS) {
      String json = Unbinder.toJson(value).toString();
      boolean refusesHalves =
          mapper instanceof Mapper.Two || PackageVersion.VERSION.getMinorVersion() > 1;
      if (refusesHalves && HALF_A_PAIR_IN_A_NAME.matcher(json).find()) {
        continue; // The mapper's own parser refuses that, before our code sees it.
      }
      Class<?> declared = value instanceof Event ? Event.class : value.getClass();

      assertThat(mapper.read(json, value.getClass())).isEqualTo(value);
      assertThat(Unbinder.toJson(mapper.read(json, declared))).hasToString(json);
    }
  }

  @Test
  void halfASurrogatePairIsEscapedSoThatItSurvivesUtf8() throws Exception {
    assertThat(mapper.write(TextMessageContentEvent.of("m", "a\ud83d")))
        .containsIgnoringCase("\"a\\ud83d\"");
  }

  @Test
  void theTypeIsKeptInsideUntypedListsAndMaps() throws Exception {
    List<Object> values = List.of(StepStartedEvent.of("plan"), Map.of("k", RunId.of("r")));

    assertThat(mapper.write(values)).isEqualTo("[" + STEP + ",{\"k\":\"r\"}]");
  }

  @Test
  void modelTypesWorkAsMembersOfAUsersClass() throws Exception {
    String json =
        """
        {"events":[%s,{"type":"LATER"}],"run":"r","role":"user","content":[{"type":"text","text":"Hi"}],\
        "patch":[{"op":"add","path":"/a","value":null}]}\
        """
            .formatted(STEP);

    Envelope envelope = mapper.read(json, Envelope.class);

    assertThat(envelope.events())
        .hasExactlyElementsOfTypes(StepStartedEvent.class, UnknownEvent.class);
    assertThat(envelope.role()).isSameAs(Role.USER);
    assertThat(JsonValue.parse(mapper.write(envelope))).isEqualTo(JsonValue.parse(json));
  }

  @Test
  void idsVocabulariesAndPointersWorkAsMapKeys() throws Exception {
    var keyed =
        new Keyed(
            Map.of(RunId.of("r"), 1), Map.of(EventType.RAW, 2), Map.of(JsonPointer.of("/a"), 3));
    String json = "{\"runs\":{\"r\":1},\"types\":{\"RAW\":2},\"places\":{\"/a\":3}}";

    assertThat(JsonValue.parse(mapper.write(keyed))).isEqualTo(JsonValue.parse(json));
    assertThat(mapper.read(json, Keyed.class)).isEqualTo(keyed);
    assertThatThrownBy(() -> mapper.read("{\"places\":{\"a\":3}}", Keyed.class))
        .hasCauseInstanceOf(ShapeException.class);
  }

  @Test
  void nullIsDataInFreeJsonAndAbsenceStaysAbsent() throws Exception {
    assertThat(mapper.read("{\"value\":null,\"object\":null}", Free.class))
        .isEqualTo(new Free(JsonNull.INSTANCE, null));
    assertThat(mapper.read("{}", Free.class)).isEqualTo(new Free(null, null));
  }

  @Test
  void freeJsonOfTheWrongKindIsRefused() {
    assertThatThrownBy(() -> mapper.read("{\"object\":[]}", Free.class))
        .hasCauseInstanceOf(ShapeException.class);
    assertThatThrownBy(() -> mapper.read("1", JsonArray.class))
        .hasCauseInstanceOf(ShapeException.class);
  }

  @Test
  void freeJsonConvertsToAndFromAUsersClass() {
    JsonValue json =
        JsonValue.parse("{\"items\":2,\"total\":0.10000000000000000010,\"tags\":[\"a\"]}");
    var cart = new Cart(2, new BigDecimal("0.10000000000000000010"), List.of("a"));

    assertThat(mapper.convert(json, Cart.class)).isEqualTo(cart);
    assertThat(mapper.convert(cart, JsonValue.class)).isEqualTo(json);
    assertThat(mapper.convert(JsonValue.parse("[1,0.5]"), Object.class)).hasToString("[1, 0.5]");
    assertThat(mapper.convert(new byte[] {1, 2}, JsonValue.class)).hasToString("\"AQI=\"");
  }

  @Test
  void anErrorIsJacksonsOwnAndGivesOurPointerAndCause() {
    String json =
        "{\"type\":\"RUN_FINISHED\",\"threadId\":\"t\",\"runId\":\"r\",\"usage\":[{\"inputTokens\":\"12\"}]}";

    assertThatThrownBy(() -> mapper.read(json, Event.class))
        .satisfies(
            e -> assertThat(e.getClass().getSimpleName()).isEqualTo("MismatchedInputException"))
        .hasMessageContaining("/usage/0/inputTokens")
        .cause()
        .isInstanceOfSatisfying(
            ShapeException.class, e -> assertThat(e.pointer()).isEqualTo("/usage/0/inputTokens"));
    assertThatThrownBy(() -> mapper.read(STEP.replace("stepName", "step_name"), Event.class))
        .hasMessageContaining("step_name");
  }

  @Test
  void anEventOfAnotherTypeThanTheOneAskedForIsRefused() {
    assertThatThrownBy(() -> mapper.read(STEP, RunFinishedEvent.class))
        .hasCauseInstanceOf(ShapeException.class);
    assertThatThrownBy(() -> mapper.read(STEP, UnknownEvent.class))
        .hasCauseInstanceOf(ShapeException.class);
    assertThatThrownBy(() -> mapper.read("[]", MessageContent.Text.class))
        .hasCauseInstanceOf(ShapeException.class);
  }

  @Test
  void aNullOutcomeReadsAsAbsentAndANullSubagentIsRefused() throws Exception {
    String finished =
        "{\"type\":\"RUN_FINISHED\",\"threadId\":\"t\",\"runId\":\"r\",\"outcome\":null}";

    assertThat(mapper.read(finished, Event.class)).isEqualTo(RunFinishedEvent.of("t", "r"));
    assertThatThrownBy(
            () -> mapper.read(STEP.replace("}", ",\"subagentRunId\":null}"), Event.class))
        .hasMessageContaining("/subagentRunId");
  }

  @Test
  void aValueSurvivesAMapperThatWritesClassNames() throws Exception {
    var cached = new Cached(StepStartedEvent.of("plan"));

    assertThat(mapper.write(cached)).contains(STEP);
    assertThat(mapper.read(mapper.write(cached), Cached.class)).isEqualTo(cached);
  }
}
