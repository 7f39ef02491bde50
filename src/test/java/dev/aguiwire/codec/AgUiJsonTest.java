package dev.aguiwire.codec;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.StepStartedEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.UnknownEvent;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgUiJsonTest {
  private static final AgUiJson TOLERANT = AgUiJson.tolerant();
  private static final AgUiJson STRICT = AgUiJson.strict();
  private static final String STEP = json("{'type':'STEP_STARTED','stepName':'é'}");

  /** Lets a test write JSON with single quotes. */
  static String json(String text) {
    return text.replace('\'', '"');
  }

  @Test
  void theTypeIsReadInAnyPositionAndWrittenFirstAndOnce() {
    Event event =
        STRICT.decodeEvent(
            json(
                "{ 'rawEvent': {'type': 'RAW', 'a': ['},\\'']}, 'stepName': 'a', 'type':"
                    + " 'STEP_STARTED' }"));
    assertThat(STRICT.encode(event))
        .isEqualTo(
            json("{'type':'STEP_STARTED','stepName':'a','rawEvent':{'type':'RAW','a':['},\\'']}}"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type':'RUN_FINISHED','threadId':'t','runId':'r'}",
        "{'type':'CUSTOM','name':'n','value':null}",
        "{'type':'STATE_DELTA','delta':[{'op':'add','path':'/a','value':null,'note':1}]}",
        "{'type':'STATE_SNAPSHOT','snapshot':{'z':null,'a':[null]},'metadata':{'k':null}}",
        "{'type':'STATE_SNAPSHOT','snapshot':[1.0,1.10,-0,1E+400,0.1e-7,12345678901234567890123]}",
        "{'type':'TEXT_MESSAGE_CONTENT','messageId':'','delta':'\\ud83d'}",
        "{'type':'TEXT_MESSAGE_CONTENT','messageId':'m','delta':'\\ude00 😀\\n\\u0000'}"
      })
  void absenceNullsDigitsOrderAndLoneSurrogatesSurviveToTheByte(String text) {
    assertThat(STRICT.encode(STRICT.decodeEvent(json(text)))).isEqualTo(json(text));
  }

  @Test
  void anUnescapedLoneSurrogateInAStringSurvives() {
    assertThat(
            TOLERANT.decodeEvent(
                json("{'type':'TEXT_MESSAGE_CONTENT','messageId':'m','delta':'a\ud83d'}")))
        .isEqualTo(TextMessageContentEvent.of("m", "a\ud83d"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type':'LATER_EVENT','a':[1,null]}",
        "{'type':'STEP_STARTED','stepName':'a','later':{'b':null}}",
        "{'type':'TEXT_MESSAGE_START','messageId':'m','role':'critic'}",
        "{'type':'RUN_FINISHED','threadId':'t','runId':'r','outcome':{'type':'paused','for':1}}",
        "{'type':'MESSAGES_SNAPSHOT','messages':[{'role':'critic','id':'m'}]}",
        "{'type':'STATE_DELTA','delta':[{'op':'merge','path':'/a'}]}"
      })
  void unknownMaterialIsWrittenBackAndStrictModeRefusesIt(String text) {
    assertThat(TOLERANT.encode(TOLERANT.decodeEvent(json(text)))).isEqualTo(json(text));
    assertRefused(STRICT, text);
  }

  @Test
  void anUnknownEventIsAValueOfItsOwn() {
    assertThat(TOLERANT.decodeEvent(json("{'type':'LATER'}"))).isInstanceOf(UnknownEvent.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type':'STEP_STARTED','stepName':1}",
        "{'type':'STEP_STARTED','stepName':'a','timestamp':'1'}",
        "{'type':'STEP_STARTED','stepName':'a','timestamp':1.5}",
        "{'type':'STEP_STARTED','stepName':'a','timestamp':9007199254740992}",
        "{'type':'ACTIVITY_SNAPSHOT','messageId':'m','activityType':'a','content':{},'replace':0}",
        "{'type':'STATE_DELTA','delta':{'op':'remove','path':'/a'}}"
      })
  void nothingIsCoerced(String text) {
    assertRefused(TOLERANT, text);
  }

  @Test
  void aNullOutcomeReadsAsAbsentOutsideStrictMode() {
    String text = "{'type':'RUN_FINISHED','threadId':'t','runId':'r','outcome':null}";
    assertThat(TOLERANT.decodeEvent(json(text))).isEqualTo(RunFinishedEvent.of("t", "r"));
    assertRefused(STRICT, text);
  }

  @Test
  void otherOptionalNullsReadAsAbsentOnlyOnRequest() {
    String text = "{'type':'RUN_ERROR','message':'m','code':null,'usage':null}";
    assertRefused(TOLERANT, text);
    for (AgUiJson codec : List.of(TOLERANT, STRICT)) {
      assertThat(codec.withNullsAsAbsent(true).decodeEvent(json(text)))
          .isEqualTo(RunErrorEvent.of("m"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type':'STEP_STARTED','stepName':'a','subagentRunId':null}",
        "{'type':'RUN_ERROR','message':'m','subagentRunId':null}"
      })
  void aNullSubagentIdIsRefusedInEveryMode(String text) {
    for (AgUiJson codec : List.of(STRICT, TOLERANT, TOLERANT.withNullsAsAbsent(true))) {
      assertRefused(codec, text);
    }
  }

  @Test
  void aFieldOfALaterVersionIsUnknownUntilThatVersionIsAskedFor() {
    String text =
        "{'type':'REASONING_ENCRYPTED_VALUE','subtype':'message','entityId':'m',"
            + "'encryptedValue':'x','encryptedValueType':'t'}";
    assertRefused(STRICT, text);
    assertThat(STRICT.withProtocolVersion(ProtocolVersion.V1_1).decodeEvent(json(text)))
        .isEqualTo(TOLERANT.decodeEvent(json(text)));
  }

  @Test
  void ofTwoMembersWithOneNameTheLastCountsAndStrictModeRefusesThem() {
    String text = "{'type':'STEP_FINISHED','stepName':'a','type':'STEP_STARTED'}";
    assertThat(TOLERANT.decodeEvent(json(text))).isEqualTo(StepStartedEvent.of("a"));
    assertRefused(STRICT, text);
  }

  @Test
  void aDocumentReadsTheSameHoweverItWasSaved() {
    String marked = "\uFEFF" + STEP + "\r\n";
    assertThat(
            List.of(
                STRICT.decodeEvent(marked),
                STRICT.decodeEvent(marked.getBytes(UTF_8)),
                STRICT.decodeEvent(marked.getBytes(UTF_16LE)),
                STRICT.decodeEvent(STEP.getBytes(UTF_16))))
        .containsOnly(StepStartedEvent.of("é"));
  }

  @Test
  void aDocumentOfAnotherTypeThanAskedForIsRefused() {
    assertThatExceptionOfType(ShapeException.class)
        .isThrownBy(() -> TOLERANT.decode(STEP, RunErrorEvent.class));
    assertThatExceptionOfType(ShapeException.class)
        .isThrownBy(() -> TOLERANT.decode(STEP, UnknownEvent.class));
  }

  @Test
  void aListIsWrittenAsAnArray() {
    assertThat(TOLERANT.encode(List.of())).isEqualTo("[]");
    assertThat(TOLERANT.encode(List.of(StepStartedEvent.of("é")))).isEqualTo("[" + STEP + "]");
  }

  @Test
  void aClassOutsideTheModelIsTheCallersMistake() {
    assertThatIllegalArgumentException().isThrownBy(() -> TOLERANT.encode(new Object()));
    assertThatIllegalArgumentException().isThrownBy(() -> TOLERANT.decode("{}", Thread.class));
  }

  private static void assertRefused(AgUiJson codec, String text) {
    assertThatExceptionOfType(ShapeException.class).isThrownBy(() -> codec.decodeEvent(json(text)));
  }
}
