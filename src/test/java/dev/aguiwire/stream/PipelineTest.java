package dev.aguiwire.stream;

import static dev.aguiwire.stream.Streams.FINISH;
import static dev.aguiwire.stream.Streams.START;
import static dev.aguiwire.stream.Streams.consume;
import static dev.aguiwire.stream.Streams.ids;
import static dev.aguiwire.stream.Streams.json;
import static dev.aguiwire.stream.Streams.run;
import static dev.aguiwire.stream.Streams.sse;
import static dev.aguiwire.stream.Streams.stream;
import static dev.aguiwire.stream.Streams.typed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.event.CustomEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.ReasoningStartEvent;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.UnknownEvent;
import dev.aguiwire.id.RunId;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PipelineTest {
  private static final String SAY = "TEXT_MESSAGE_CHUNK 'messageId':'m','delta':'hi'";
  private static final String ERROR = "RUN_ERROR 'message':'boom'";
  private static final Message SAID = AssistantMessage.of("m").withContent("hi");

  private final Streams.Recorder recorder = new Streams.Recorder();

  private Transcript read(Pipeline pipeline, List<JsonValue> events, String tail) {
    PipelineSession session = pipeline.open(recorder);
    byte[] body = (new String(sse(events), UTF_8) + tail).getBytes(UTF_8);
    IntStream.range(0, body.length).forEach(at -> session.acceptBytes(WireFormat.SSE, body, at, 1));
    return session.finish();
  }

  @Test
  void eachEndingHasItsOwnOutcome() {
    assertThat(
            Stream.of(
                    run(SAY),
                    run("TOOL_CALL_CHUNK 'toolCallId':'c','toolCallName':'f'"),
                    stream(
                        START,
                        FINISH
                            + ",'outcome':{'type':'interrupt','interrupts':[{'id':'i','reason':'ask'}]}"),
                    stream(START, FINISH + ",'outcome':{'type':'cancelled'}"),
                    stream(START, SAY, ERROR),
                    run("TEXT_MESSAGE_END 'messageId':'m'"),
                    stream(START, SAY),
                    stream())
                .map(events -> consume(events).runs().get(0).outcome().id()))
        .containsExactly(
            "success",
            "awaiting-tools",
            "interrupted",
            "cancelled",
            "failed",
            "rejected",
            "truncated",
            "truncated");
  }

  @Test
  void aLateRunErrorFailsTheRunThatHadFinished() {
    Transcript transcript =
        consume(stream(START, FINISH + ",'result':1,'usage':[{'inputTokens':3}]", ERROR));

    assertThat(transcript.runs())
        .singleElement()
        .satisfies(
            run -> {
              assertThat(run.runId()).isEqualTo(RunId.of("r"));
              assertThat(run.outcome()).isEqualTo(RunOutcome.FAILED);
              assertThat(run.result()).isNull();
              assertThat(run.usage()).extracting(TokenUsage::inputTokens).containsExactly(3L);
            });
  }

  @Test
  void aRejectionSaysWhereAndKeepsOnlyWhatCameBefore() {
    Transcript transcript = consume(run(SAY, "STATE_SNAPSHOT", "STATE_SNAPSHOT 'snapshot':1"));

    assertThat(transcript.rejection().stream())
        .extracting(Finding::event, Finding::line, Finding::pointer)
        .containsExactly(tuple(2L, 5L, "/snapshot"));
    assertThat(transcript.messages()).containsExactly(SAID);
    assertThat(transcript.state()).isEqualTo(JsonObject.EMPTY);
  }

  @Test
  void aStreamCutInsideAFrameIsTruncatedNotMalformed() {
    assertThat(read(Pipeline.standard(), stream(START, SAY), "data: {\"type\":\"RUN_FIN").runs())
        .extracting(RunSummary::outcome)
        .containsExactly(RunOutcome.TRUNCATED);
    assertThat(read(Pipeline.standard(), run(SAY), "data: {\"type\":\"RUN_ERR").runs())
        .extracting(RunSummary::outcome)
        .containsExactly(RunOutcome.SUCCESS, RunOutcome.TRUNCATED);
  }

  @Test
  void aFrameThatIsNotJsonRejectsTheStreamUnlessMiddlewareDropsIt() {
    Middleware dropsDone =
        new Middleware() {
          @Override
          public void onEvent(Event event, Downstream next) {
            next.accept(event);
          }

          @Override
          public boolean dropsUnreadable(String frame) {
            return frame.equals("[DONE]");
          }
        };

    assertThat(read(Pipeline.standard(), run(), "data: [DONE]\n\n").rejection().map(Finding::rule))
        .contains(Rule.SSE_ONE_EVENT_PER_FRAME);
    assertThat(
            read(Pipeline.standard().withMiddleware(() -> dropsDone), run(), "data: [DONE]\n\n")
                .outcome())
        .isEqualTo(RunOutcome.SUCCESS);
  }

  @Test
  void jsonLinesAreReadWhereverTheyAreSplit() {
    PipelineSession session = Pipeline.standard().open(recorder);
    byte[] body =
        String.join("\r\n", run(SAY).stream().map(JsonValue::toString).toList()).getBytes(UTF_8);
    IntStream.range(0, body.length)
        .forEach(at -> session.acceptBytes(WireFormat.JSON_LINES, body, at, 1));
    assertThatThrownBy(() -> session.acceptBytes(WireFormat.SSE, body, 0, 1))
        .isInstanceOf(IllegalStateException.class);
    Transcript transcript = session.finish();

    assertThat(transcript.messages()).containsExactly(SAID);
    assertThat(transcript.outcome()).isEqualTo(RunOutcome.SUCCESS);
  }

  @Test
  void aTransportsOwnFaultRejectsTheRunAndKeepsWhatCameBefore() {
    PipelineSession session = Pipeline.standard().open(recorder);
    stream(START, SAY).forEach(session::accept);
    session.reject(Finding.of(Rule.SSE_RESPONSE_SHAPE, "a binary frame"));
    assertThat(session.accept(RunErrorEvent.of("late"))).isFalse();
    Transcript transcript = session.finish();

    assertThat(transcript.messages()).containsExactly(SAID);
    assertThat(transcript.outcome()).isEqualTo(RunOutcome.REJECTED);
    assertThat(transcript.rejection().orElseThrow().message()).isEqualTo("a binary frame");
  }

  @Test
  void framesFromAnotherTransportGoThroughTheSameStages() {
    PipelineSession session = Pipeline.standard().open(recorder);
    for (JsonValue event : run(SAY + ",'novel':1")) {
      byte[] frame = event.toString().getBytes(UTF_8);
      session.acceptFrame(WireFormat.JSON_LINES, frame, 0, frame.length, 9);
    }
    session.markCutOff();
    Transcript transcript = session.finish();

    assertThat(transcript.messages()).containsExactly(SAID);
    assertThat(transcript.warnings()).extracting(Finding::line).containsExactly(9L);
    assertThat(transcript.outcome()).isEqualTo(RunOutcome.TRUNCATED);
  }

  @Test
  void middlewareSeesTranslatedButUnstrippedEventsInItsOrder() {
    List<String> seen = new ArrayList<>();
    Pipeline pipeline =
        Pipeline.standard()
            .withMiddleware(
                () ->
                    (event, next) -> {
                      seen.add(event.type().value() + event.extensions());
                      next.accept(
                          event instanceof UnknownEvent
                              ? CustomEvent.of("acme.future", JsonNull.INSTANCE)
                              : event);
                    })
            .withMiddleware(
                () ->
                    (event, next) -> {
                      if (!(event instanceof CustomEvent)) {
                        next.accept(event);
                      }
                    });
    Transcript transcript =
        read(pipeline, run("THINKING_START", "THINKING_END", "FUTURE", SAY + ",'novel':1"), "");

    assertThat(seen).contains("REASONING_START{}", "FUTURE{}", "TEXT_MESSAGE_CHUNK{\"novel\":1}");
    assertThat(recorder.types()).doesNotContain("CUSTOM");
    assertThat(transcript.warnings())
        .extracting(Finding::pointer)
        .containsExactly("/type", "/type", "/novel");
  }

  @Test
  void middlewareCanMendMalformedJson() {
    Middleware mends =
        new Middleware() {
          @Override
          public void onEvent(Event event, Downstream next) {
            next.accept(event);
          }

          @Override
          public void onMalformed(JsonValue json, Downstream next) {
            next.accept(((JsonObject) json).without("timestamp"));
          }
        };

    assertThat(
            read(
                    Pipeline.standard().withMiddleware(() -> mends),
                    run(SAY + ",'timestamp':'noon'"),
                    "")
                .messages())
        .containsExactly(SAID);
  }

  @Test
  void whatMiddlewareHoldsBackIsFlushedAtTheEndButNotWhenTheStreamIsAbandoned() {
    Pipeline pipeline =
        Pipeline.standard().withMiddleware(OneBehind::new).withMiddleware(OneBehind::new);
    PipelineSession abandoned = pipeline.open(recorder);
    run(SAY).forEach(abandoned::accept);

    assertThat(abandoned.abandon().outcome()).isEqualTo(RunOutcome.TRUNCATED);
    assertThat(pipeline.replay(typed(run(SAY))).outcome()).isEqualTo(RunOutcome.SUCCESS);
    assertThatThrownBy(() -> abandoned.accept(RunErrorEvent.of("late")))
        .isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aRecordingReplaysFromTheInputThatItEchoes() throws IOException {
    String echo =
        ",'input':{'threadId':'t','runId':'r','state':{'n':1},'messages':[{'id':'u','role':'user','content':'?'}]}";
    List<JsonValue> events =
        stream(
            START + echo,
            "STATE_DELTA 'delta':[{'op':'replace','path':'/n','value':2}]",
            SAY,
            FINISH);
    Transcript replayed = Pipeline.standard().readSse(new ByteArrayInputStream(sse(events)));
    Transcript held =
        consume(
            Pipeline.standard()
                .open(Transcript.empty().withState(json("{'n':0,'mine':true}")), recorder),
            events);

    assertThat(ids(replayed.messages())).containsExactly("u", "m");
    assertThat(replayed.state()).isEqualTo(json("{'n':2}"));
    assertThat(held.state()).isEqualTo(json("{'n':2,'mine':true}"));
  }

  @Test
  void anOptionalNullIsFatalUnlessRetiredOrAskedForAndANullTagAlwaysIs() {
    Pipeline lenient = Pipeline.standard().withNullsAsAbsent(true);

    assertThat(consume(run(SAY + ",'rawEvent':null")).outcome()).isEqualTo(RunOutcome.SUCCESS);
    assertThat(consume(run(SAY + ",'name':null")).outcome()).isEqualTo(RunOutcome.REJECTED);
    assertThat(read(lenient, run(SAY + ",'name':null"), "").outcome())
        .isEqualTo(RunOutcome.SUCCESS);
    assertThat(read(lenient, run(SAY + ",'subagentRunId':null"), "").rejection().map(Finding::rule))
        .contains(Rule.SUBAGENT_TAG_NOT_NULL);
  }

  @Test
  void aQuirkRepeatedInEveryEventWarnsOnceARun() {
    String quirky = SAY + ",'novel':1";

    assertThat(
            consume(stream(START, quirky, quirky, FINISH, START, quirky, quirky, FINISH))
                .warnings())
        .extracting(Finding::event)
        .containsExactly(1L, 5L);
  }

  @Test
  void madeUpReasoningIdsNeverMeetThoseOfAnEarlierTurn() {
    List<JsonValue> events = run("THINKING_TEXT_MESSAGE_START", "THINKING_TEXT_MESSAGE_END");
    Transcript second = consume(Pipeline.standard().open(consume(events), recorder), events);

    assertThat(ids(second.messages())).hasSize(2).doesNotHaveDuplicates();
  }

  @Test
  void binaryPartsAreUpgradedAndTheirDuplicatesRemoved() {
    String modern = "{'type':'image','source':{'type':'url','value':'u','mimeType':'image/png'}}";
    String parts =
        modern
            + ",{'type':'binary','mimeType':'image/png','url':'u'},{'type':'binary','mimeType':'text/csv','data':'QQ==','filename':'a.csv'},{'type':'binary','mimeType':'a/b','id':'f'}";
    Transcript transcript =
        consume(
            run(
                "MESSAGES_SNAPSHOT 'messages':[{'id':'u','role':'user','content':["
                    + parts
                    + "]}]"));

    assertThat(Unbinder.toJson(transcript.messages()).find("/0/content"))
        .contains(
            json(
                "["
                    + modern
                    + ",{'type':'document','source':{'type':'data','value':'QQ==','mimeType':'text/csv'},'metadata':{'filename':'a.csv'}}]"));
    assertThat(transcript.warnings())
        .extracting(Finding::rule)
        .hasSize(3)
        .containsOnly(Rule.RETIRED_SHAPE_NOT_EMITTED);
  }

  @Test
  void stagesAloneTranslateStripAndThrowWhereAPipelineWouldReject() {
    List<Finding> warnings = new ArrayList<>();

    assertThat(
            Stages.apply(
                typed(stream("THINKING_START 'novel':1", "FUTURE")),
                Stages.translate(warnings::add),
                Stages.enforce(warnings::add)))
        .singleElement()
        .matches(event -> event instanceof ReasoningStartEvent && event.extensions().isEmpty());
    assertThat(warnings)
        .extracting(Finding::rule)
        .containsExactly(
            Rule.RETIRED_SHAPE_NOT_EMITTED, Rule.EMIT_KNOWN_MEMBERS, Rule.EMIT_KNOWN_EVENT_TYPES);
    assertThatThrownBy(() -> Stages.apply(typed(stream(START)), Stages.verify()))
        .isInstanceOfSatisfying(
            RejectedStreamException.class,
            thrown ->
                assertThat(thrown.finding().rule()).isEqualTo(Rule.RUN_ENDS_WITH_TERMINAL_EVENT));
  }

  @Test
  void aStreamForAnOldConsumerLosesSubagentsAndMediaWithWarnings() {
    List<Finding> warnings = new ArrayList<>();
    List<JsonValue> events =
        stream(
            "SUBAGENT_STARTED 'subagentRunId':'a','name':'n'",
            "TOOL_CALL_RESULT"
                + " 'subagentRunId':'a','messageId':'t','toolCallId':'c','content':[{'type':'text','text':'ok'},{'type':'image','source':{'type':'url','value':'u'}}]");

    assertThat(
            Stages.apply(
                typed(events), Stages.downgrade(Peer.ofSdkVersion("0.0.39"), warnings::add)))
        .containsExactly(ToolCallResultEvent.of("t", "c", "ok"));
    assertThat(warnings).extracting(Finding::pointer).containsExactly("/type", "/content");
  }

  private static final class OneBehind implements Middleware {
    private Event held;

    @Override
    public void onEvent(Event event, Downstream next) {
      onEnd(next);
      held = event;
    }

    @Override
    public void onEnd(Downstream next) {
      if (held != null) {
        next.accept(held);
      }
    }
  }
}
