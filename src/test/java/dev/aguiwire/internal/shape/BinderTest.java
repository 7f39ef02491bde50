package dev.aguiwire.internal.shape;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.ReasoningEncryptedValueEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinderTest {
  private final List<Problem> problems = new ArrayList<>();

  private Event bind(Binder binder, String json) {
    return binder.bind(json(json), Event.class, problems::add);
  }

  private static JsonValue json(String singleQuoted) {
    return JsonValue.parse(singleQuoted.replace('\'', '"'));
  }

  private List<String> reported() {
    return problems.stream().map(p -> p.kind() + " " + p.pointer()).toList();
  }

  @Test
  void everyProblemOfAnEventIsReportedWithItsPlace() {
    Event event =
        bind(Binder.DEFAULT, "{'type':'RUN_ERROR','code':1,'usage':[{'inputTokens':-1},2],'x':0}");

    assertThat(event).isNull();
    assertThat(reported())
        .containsExactly(
            "MISSING /message",
            "WRONG_TYPE /code",
            "BAD_VALUE /usage/0/inputTokens",
            "WRONG_TYPE /usage/1",
            "UNKNOWN_MEMBER /x");
  }

  @Test
  void aMemberUnderTheWrongNameIsOneProblem() {
    bind(Binder.DEFAULT, "{'type':'RUN_STARTED','thread_id':'t','runId':'r'}");

    assertThat(problems)
        .map(Problem::message)
        .containsExactly(
            "expected a string but was missing at /threadId;"
                + " \"thread_id\" is there instead: member names are camelCase");
  }

  @Test
  void salvageKeepsWhatWasMeant() {
    Binder binder = Binder.DEFAULT.withSalvage();

    assertThat(bind(binder, "{'type':'RUN_STARTED','thread_id':'t','runId':7,'timestamp':1.5}"))
        .isEqualTo(RunStartedEvent.of("t", "7"));
    assertThat(bind(binder, "{'type':'TEXT_MESSAGE_CONTENT','messageId':'m','delta':{}}"))
        .isEqualTo(TextMessageContentEvent.of("m", ""));
  }

  @Test
  void unknownMaterialIsKeptOrStrippedByPosition() {
    String json =
        """
        {'type':'MESSAGES_SNAPSHOT','x':1,'messages':[{'role':'robot'},
         {'id':'u','role':'user','content':[{'type':'image','source':{'type':'ftp'}},
          {'type':'text','text':'hi','y':2}]}]}\
        """;

    Event kept = bind(Binder.DEFAULT, json);
    Event stripped = bind(Binder.DEFAULT.withUnknownStripped(), json);

    assertThat(Unbinder.toJson(kept)).isEqualTo(json(json));
    assertThat(Unbinder.toJson(stripped))
        .isEqualTo(
            json(
                "{'type':'MESSAGES_SNAPSHOT','messages':[{'id':'u','role':'user',"
                    + "'content':[{'type':'text','text':'hi'}]}]}"));
    assertThat(UnknownMaterial.isIn(kept, ProtocolVersion.V1_0)).isTrue();
    assertThat(UnknownMaterial.isIn(stripped, ProtocolVersion.V1_0)).isFalse();
  }

  @Test
  void aFieldOfALaterVersionIsUnknownToAnEarlierOne() {
    String json =
        "{'type':'REASONING_ENCRYPTED_VALUE','subtype':'message','entityId':'m',"
            + "'encryptedValue':'v','encryptedValueType':'k'}";
    Binder stripping = Binder.DEFAULT.withUnknownStripped();

    var later =
        (ReasoningEncryptedValueEvent) bind(stripping.withVersion(ProtocolVersion.V1_1), json);
    assertThat(later.encryptedValueType()).isEqualTo("k");
    assertThat(problems).isEmpty();
    assertThat(UnknownMaterial.isIn(later, ProtocolVersion.V1_0)).isTrue();
    assertThat(bind(stripping, json)).isEqualTo(later.withEncryptedValueType(null));
    assertThat(reported()).containsExactly("UNKNOWN_MEMBER /encryptedValueType");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'RUN_FINISHED','threadId':'t','runId':'r','outcome':null} | RETIRED_NULL | RETIRED_NULL
          {'type':'RUN_FINISHED','threadId':'t','runId':'r','usage':[{'provider':null}]} | RETIRED_NULL | RETIRED_NULL
          {'type':'RUN_ERROR','message':'','usage':[{'provider':null}]} | FORBIDDEN_NULL | TOLERATED_NULL
          {'type':'RUN_ERROR','message':'','timestamp':null} | FORBIDDEN_NULL | TOLERATED_NULL
          {'type':'RUN_ERROR','message':null} | WRONG_TYPE | WRONG_TYPE
          {'type':'RUN_ERROR','message':'','subagentRunId':null} | FORBIDDEN_NULL | FORBIDDEN_NULL
          {'type':'STEP_STARTED','stepName':'s','subagentRunId':null} | FORBIDDEN_NULL | FORBIDDEN_NULL
          """)
  void aNullIsJudgedByItsPlace(String json, Problem.Kind byDefault, Problem.Kind whenTolerated) {
    Event first = bind(Binder.DEFAULT, json);
    Event second = bind(Binder.DEFAULT.withNullsAsAbsent(true), json);

    assertThat(problems).map(Problem::kind).containsExactly(byDefault, whenTolerated);
    assertThat(first == null).isEqualTo(problems.get(0).isFatal());
    assertThat(second == null).isEqualTo(problems.get(1).isFatal());
  }

  @ParameterizedTest
  @CsvSource({
    "1.0e3, 1000",
    "9007199254740991, 9007199254740991",
    "-9007199254740991, -9007199254740991",
    "9007199254740992,",
    "1e999999999,",
    "1.5,"
  })
  void anIntegerIsJudgedByItsValue(String digits, Long expected) {
    Event event =
        bind(Binder.DEFAULT, "{'type':'RUN_ERROR','message':'','timestamp':" + digits + "}");

    assertThat(event == null ? null : event.timestamp()).isEqualTo(expected);
  }
}
