package dev.aguiwire.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.codec.EventEncoder;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.conformance.internal.recording.SavedForms;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.StepFinishedEvent;
import dev.aguiwire.event.StepStartedEvent;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RepairerTest {
  private static final String STARTED = "{'type':'RUN_STARTED','threadId':'t','runId':'r'}";
  private static final String FINISHED = "{'type':'RUN_FINISHED','threadId':'t','runId':'r'}";
  private static final String ERROR = "{'type':'RUN_ERROR','message':'no'}";
  private static final String OPEN = "{'type':'TEXT_MESSAGE_START','messageId':'m'}";
  private static final String TEXT = "{'type':'TEXT_MESSAGE_CONTENT','messageId':'m','delta':'Hi'}";
  private static final String END = "{'type':'TEXT_MESSAGE_END','messageId':'m'}";
  private static final String NOTE = "{'type':'CUSTOM','name':'a.b','value':1}";

  private final List<Repairer.Change> changes = new ArrayList<>();

  @Test
  void nullsGoFromOptionalFieldsAtAnyDepthAndStayWhereTheyAreData() {
    String data = "{'type':'CUSTOM','name':'n','value':null,'metadata':{'a':null}}";
    assertMends(
        Repair.DROP_NULLS,
        List.of(
            STARTED,
            with(data, "'timestamp':null,'subagentRunId':null"),
            with(FINISHED, "'outcome':null,'usage':[{'model':null,'inputTokens':1}]")),
        List.of(STARTED, data, with(FINISHED, "'usage':[{'inputTokens':1}]")));
    assertThat(changes).extracting(Repairer.Change::event).containsExactly(1L, 1L, 2L, 2L);
    assertThat(changes.get(3))
        .hasToString("event 2, line 3: dropped the null at /usage/0/model [drop-nulls]");
  }

  @Test
  void namesAreMendedInTheProtocolsObjectsAndNotInFreeJson() {
    assertMends(
        Repair.RENAME_SNAKE_CASE,
        List.of(
            "{'type':'run_started','thread_id':'t','run_id':'r','runId':'r'}",
            "{'Type':'STATE_SNAPSHOT','Snapshot':{'run_id':1}}",
            "{'type':'STATE_DELTA','delta':[{'op':'copy','from_':'/run_id','path':'/b'}]}",
            "{'type':'MESSAGES_SNAPSHOT','messages':[{'id':'1','role':'tool','tool_call_id':'c','content':''}]}",
            FINISHED),
        List.of(
            STARTED,
            "{'type':'STATE_SNAPSHOT','snapshot':{'run_id':1}}",
            "{'type':'STATE_DELTA','delta':[{'op':'copy','from':'/run_id','path':'/b'}]}",
            "{'type':'MESSAGES_SNAPSHOT','messages':[{'id':'1','role':'tool','toolCallId':'c','content':''}]}",
            FINISHED));
  }

  private static String repaired(String recording) throws IOException {
    var out = new ByteArrayOutputStream();
    Repairer.all().repair(Recording.ofString(recording), out, change -> {});
    return out.toString(UTF_8);
  }

  private static String sse(String... events) {
    return "data: " + String.join("\n\ndata: ", events).replace('\'', '"') + "\n\n";
  }

  @Test
  void aRunThatWasCutOffIsNoSuccessEvenIfAnotherFollows() throws IOException {
    String mended = repaired(sse(STARTED, OPEN, FINISHED, TEXT, STARTED, FINISHED));

    assertThat(Recording.ofString(mended).replay().runs().get(0).outcome())
        .isNotEqualTo(RunOutcome.SUCCESS);
  }

  @Test
  void aRepeatedEndWithOtherMetadataLosesNeitherValue() throws IOException {
    assertThat(
            repaired(
                sse(
                    STARTED,
                    with(FINISHED, "'metadata':{'k':1}"),
                    with(FINISHED, "'metadata':{'k':2}"))))
        .contains("\"k\":1", "\"k\":2");
  }

  @Test
  void aLineThatBelongsToNoEventIsNotDroppedInSilence() {
    assertThatThrownBy(
            () -> repaired(sse(STARTED, FINISHED) + "upstream failed\n\n" + sse("[DONE]")))
        .hasMessageContaining("line 5")
        .hasMessageContaining("upstream failed");
  }

  @Test
  void aFrameThatWasCutOffDoesNotSwallowTheNextResponse() throws IOException {
    List<Object> entries = new ArrayList<>();
    for (String body :
        List.of(sse(STARTED) + "data: {\"type\":\"TEXT_ME", sse(STARTED, FINISHED, "[DONE]"))) {
      Map<String, Object> content = Map.of("mimeType", "text/event-stream", "text", body);
      entries.add(
          Map.of(
              "request",
              Map.of("method", "POST"),
              "response",
              Map.of("status", 200, "content", content)));
    }

    assertThat(repaired(JsonValue.from(Map.of("log", Map.of("entries", entries))).toString()))
        .contains("TEXT_ME\n\ndata: ");
  }

  @Test
  void twoSpellingsWithTwoValuesAreBothKept() {
    assertLeavesAlone(with(STARTED, "'run_id':'other'"), FINISHED);
  }

  @Test
  void aLoneObjectIsPutInItsList() {
    assertMends(
        Repair.WRAP_IN_LIST,
        List.of(STARTED, with(FINISHED, "'usage':{'inputTokens':1}")),
        List.of(STARTED, with(FINISHED, "'usage':[{'inputTokens':1}]")));
  }

  @Test
  void retiredShapesAreUpgradedWithTheirTitlesAndIds() {
    String part = "{'type':'binary','mimeType':'image/png','data':'AA==','id':'file-7'}";
    String mended =
        repair(
            Repairer.of(Repair.UPGRADE_RETIRED),
            lines(
                STARTED,
                "{'type':'THINKING_START','title':'Planning'}",
                "{'type':'THINKING_TEXT_MESSAGE_START'}",
                "{'type':'THINKING_TEXT_MESSAGE_CONTENT','delta':'Hmm'}",
                "{'type':'THINKING_TEXT_MESSAGE_END'}",
                "{'type':'THINKING_END'}",
                "{'type':'MESSAGES_SNAPSHOT','messages':[{'id':'u','role':'user','content':["
                    + part
                    + "]}]}",
                FINISHED));
    assertThat(Checker.producer().checkText(mended).conforms()).as(mended).isTrue();
    assertThat(mended).contains("Planning", "Hmm", "AA==", "file-7");
    assertThat(changes).hasSize(6);
  }

  @Test
  void aRunEndsWithTheIdsThatItStartedWith() {
    assertMends(
        Repair.ALIGN_RUN_IDS,
        List.of(STARTED, "{'type':'RUN_FINISHED','runId':'other'}"),
        List.of(STARTED, FINISHED));
  }

  @Test
  void missingIdsComeFromTheRequest() {
    String bare = lines("{'type':'RUN_STARTED'}", "{'type':'RUN_FINISHED'}");
    Repairer informed = Repairer.all().withInput(RunAgentInput.of("t", "r", List.of()));
    assertThat(repair(informed, bare)).isEqualTo(lines(STARTED, FINISHED));
    String request = lines("{'__request__': {'threadId':'t','runId':'r','messages':[]}}");
    assertThat(repair(Repairer.all(), request + bare))
        .isEqualTo(request + lines(STARTED, FINISHED));
  }

  @Test
  void theEndOfAnOuterRunIsNotGivenToTheRunInsideIt() {
    assertLeavesAlone(STARTED, STARTED.replace("'r'", "'inner'"), FINISHED);
  }

  @Test
  void earlyEventsMoveIntoTheRun() {
    assertMends(
        Repair.MOVE_EARLY_EVENTS,
        List.of(NOTE, STARTED, FINISHED),
        List.of(STARTED, NOTE, FINISHED));
  }

  @Test
  void whatIsOpenIsClosedLatestFirstAndASubagentIsNotMadeASuccess() {
    String subagent = "{'type':'SUBAGENT_STARTED','subagentRunId':'s','name':'n'}";
    String step = "{'type':'STEP_STARTED','stepName':'a','subagentRunId':'s'}";
    assertMends(
        Repair.CLOSE_OPEN,
        List.of(STARTED, subagent, step, OPEN, FINISHED),
        List.of(
            STARTED,
            subagent,
            step,
            OPEN,
            END,
            step.replace("STARTED", "FINISHED"),
            "{'type':'SUBAGENT_ERROR','subagentRunId':'s','message':'The run ended before the"
                + " subagent did.'}",
            FINISHED));
  }

  @Test
  void doubledEndsAreDropped() {
    assertMends(
        Repair.DROP_DOUBLED_END,
        List.of(STARTED, OPEN, END, END, FINISHED, FINISHED),
        List.of(STARTED, OPEN, END, FINISHED));
  }

  @Test
  void aDoubledEndThatSaysSomethingNewIsKeptInsideRaw() {
    String second = with(END, "'metadata':{'k':1}");
    assertMends(
        Repair.DROP_DOUBLED_END,
        List.of(STARTED, OPEN, END, second, FINISHED),
        List.of(
            STARTED,
            OPEN,
            END,
            "{'type':'RAW','event':" + second + ",'source':'agui-repair'}",
            FINISHED));
  }

  @Test
  void aFinishAfterAnErrorIsTheOneThatGoes() {
    assertMends(
        Repair.DROP_DOUBLED_END,
        List.of(STARTED, ERROR, with(FINISHED, "'usage':[{'inputTokens':2}]")),
        List.of(STARTED, with(ERROR, "'usage':[{'inputTokens':2}]")));
  }

  @Test
  void aPrematureFinishGivesItsUsageAndResultToTheRealOne() {
    String usage = "'usage':[{'inputTokens':2}]";
    assertMends(
        Repair.DROP_PREMATURE_FINISH,
        List.of(STARTED, with(FINISHED, usage + ",'result':7"), NOTE, with(FINISHED, usage)),
        List.of(STARTED, NOTE, with(FINISHED, "'usage':[{'inputTokens':4}],'result':7")));
  }

  @Test
  void aFinishThatOnlyEndsFollowMovesBehindThem() {
    assertMends(
        Repair.DROP_PREMATURE_FINISH,
        List.of(STARTED, OPEN, FINISHED, END),
        List.of(STARTED, OPEN, END, FINISHED));
  }

  @Test
  void aRunThatGoesOnAfterItsFinishAndThenStopsIsTruncated() {
    assertThat(repair(Repairer.all(), lines(STARTED, FINISHED, OPEN, TEXT, END)))
        .isEqualTo(lines(STARTED, OPEN, TEXT, END));
  }

  @Test
  void anErrorMovesBehindWhatFollowsIt() {
    assertMends(
        Repair.DELAY_RUN_ERROR, List.of(STARTED, ERROR, NOTE), List.of(STARTED, NOTE, ERROR));
  }

  @Test
  void truncatedAndFailedRunsAreLeftAsTheyAre() {
    assertLeavesAlone(STARTED, OPEN, TEXT);
    assertLeavesAlone(STARTED, OPEN, TEXT, ERROR);
    assertLeavesAlone(STARTED, FINISHED, "{'type':'LATER'}", ERROR);
    assertLeavesAlone(
        STARTED, OPEN, STARTED.replace("'r'", "'r2'"), FINISHED.replace("'r'", "'r2'"));
  }

  @Test
  void anSseRecordingKeepsItsIdsItsSpacingAndItsUnreadableFrames() {
    String kept =
        json(
            """
            id: 1
            data: { 'type':'RUN_STARTED',
            data: 'threadId':'t','runId':'r'}

            data: ?

            """);
    String cut = json("data: {'type':'TEXT_ME");
    assertThat(repair(Repairer.all(), kept.replace("\n", "\r\n") + "data: [DONE]\r\n\r\n" + cut))
        .isEqualTo(kept + cut);
    assertThat(changes)
        .extracting(Repairer.Change::repair)
        .containsExactly(Repair.USE_LF, Repair.DROP_DONE);
  }

  @Test
  void everySavedFormIsMendedToTheSameEvents() {
    List<Event> expected = Recording.ofString(lines(STARTED, OPEN, END, FINISHED)).events();
    SavedForms.of(parse(List.of(STARTED, OPEN, FINISHED)))
        .forEach(
            (form, bytes) -> {
              byte[] mended = repair(Repairer.all(), bytes);
              assertThat(Recording.ofBytes(form, mended).events()).as(form).isEqualTo(expected);
              assertThat(repair(Repairer.all(), mended)).as(form).isEqualTo(mended);
            });
  }

  @Test
  void theOutputHasTheFormOfTheSource() {
    String events = json(STARTED + "," + FINISHED + "," + FINISHED);
    String mended = json("[\n" + STARTED + ",\n" + FINISHED + "\n]");
    assertThat(repair(Repairer.all(), "[" + events + "]")).isEqualTo(mended + "\n");
    assertThat(repair(Repairer.all(), "{\"events\":[" + events + "]}"))
        .isEqualTo("{\"events\": " + mended + "}\n");

    Event start = RunStartedEvent.of("t", "r");
    Event finish = RunFinishedEvent.of("t", "r");
    Event step = StepStartedEvent.of("a");
    assertThat(repair(Repairer.all(), protobuf(start, step, finish)))
        .isEqualTo(protobuf(start, step, StepFinishedEvent.of("a"), finish));
  }

  @Test
  void asMiddlewareItGetsAPipelineThroughAStreamThatItWouldReject() {
    List<JsonValue> events =
        parse(
            List.of(
                STARTED.replace("threadId", "thread_id"),
                with(OPEN, "'name':null"),
                TEXT,
                FINISHED));
    Recording faulty = Recording.ofString(SavedForms.sse(events) + "data: [DONE]\n\n");
    assertThat(faulty.replay().outcome()).isEqualTo(RunOutcome.REJECTED);

    Transcript mended =
        faulty.replay(
            Pipeline.standard().withMiddleware(() -> Repairer.all().middleware(changes::add)));
    assertThat(mended.outcome()).isEqualTo(RunOutcome.SUCCESS);
    assertThat(mended.messages())
        .isEqualTo(
            Recording.ofString(lines(STARTED, OPEN, TEXT, END, FINISHED)).replay().messages());
    assertThat(changes)
        .extracting(Repairer.Change::repair)
        .containsExactly(
            Repair.RENAME_SNAKE_CASE, Repair.DROP_NULLS, Repair.DROP_DONE, Repair.CLOSE_OPEN);
  }

  /** The repair alone must do it, all of them must do no more, and the rest must not do it. */
  private void assertMends(Repair repair, List<String> faulty, List<String> mended) {
    String source = lines(faulty.toArray(String[]::new));
    assertThat(Checker.producer().checkText(source).conforms()).isFalse();
    repair(Repairer.all().without(repair), source);
    assertThat(changes).noneMatch(change -> change.repair().equals(repair));
    for (Repairer repairer : List.of(Repairer.all(), Repairer.of(repair))) {
      String result = repair(repairer, source);
      assertThat(result.lines().map(JsonValue::parse)).isEqualTo(parse(mended));
      assertThat(Checker.producer().checkText(result).conforms()).as(result).isTrue();
      assertThat(changes).isNotEmpty().allMatch(change -> change.repair().equals(repair));
    }
  }

  private void assertLeavesAlone(String... events) {
    assertThat(repair(Repairer.all(), lines(events))).isEqualTo(lines(events));
    assertThat(changes).isEmpty();
  }

  private String repair(Repairer repairer, String source) {
    return new String(repair(repairer, source.getBytes(UTF_8)), UTF_8);
  }

  private byte[] repair(Repairer repairer, byte[] source) {
    changes.clear();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      repairer.repair(Recording.ofBytes("test", source), out, changes::add);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  private static byte[] protobuf(Event... events) {
    EventEncoder encoder = EventEncoder.of(WireFormat.PROTOBUF);
    return Stream.of(events).map(encoder::encode).reduce(new byte[0], SavedForms::join);
  }

  private static List<JsonValue> parse(List<String> events) {
    return events.stream().map(event -> JsonValue.parse(json(event))).toList();
  }

  private static String with(String event, String members) {
    return event.substring(0, event.length() - 1) + "," + members + "}";
  }

  private static String lines(String... events) {
    return json(String.join("\n", Arrays.asList(events)) + "\n");
  }

  private static String json(String singleQuoted) {
    return singleQuoted.replace('\'', '"');
  }
}
