package dev.aguiwire.conformance;

import static dev.aguiwire.conformance.Streams.FINISH;
import static dev.aguiwire.conformance.Streams.START;
import static dev.aguiwire.conformance.Streams.lines;
import static dev.aguiwire.conformance.Streams.rules;
import static dev.aguiwire.conformance.Streams.sse;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.aguiwire.cli.Agui;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.conformance.internal.recording.SavedForms;
import dev.aguiwire.conformance.internal.recording.WrappedForms;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Rule;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Events within other text and within other JSON. */
class UnwrappingTest {
  private static final String TEXT =
      "{'type':'TEXT_MESSAGE_CHUNK','messageId':'m','delta':'é😀 {\\'a\\': \\\\n 12'}";
  private static final String FAULT = "{'type':'STEP_FINISHED','stepName':'a'}";

  /** Events inside an event are its data. */
  private static final String QUOTING =
      "{'type':'CUSTOM','name':'a.n','value':{'type':'RUN_ERROR','message':'x'}}";

  private static final List<JsonValue> EVENTS =
      lines(START, TEXT, QUOTING, FAULT, FINISH).lines().map(JsonValue::parse).toList();
  private static final String REQUEST =
      "{'threadId':'t1','runId':'r1','protocolVersion':'1.0','messages':[],'state':{'n':1}}";

  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> everyWrappedFormGivesTheSameEventsAndFindingsAndSaysWhatWasUnwrapped() {
    Recording clean = Recording.ofString(SavedForms.sse(EVENTS));
    Report expected = Checker.producer().check(clean);
    assertThat(rules(expected)).containsExactly(Rule.STEP_FINISH_NEEDS_OPEN_STEP);
    assertThat(expected.notes()).isEmpty();
    return WrappedForms.of(EVENTS).entrySet().stream()
        .map(
            form ->
                dynamicTest(
                    form.getKey(),
                    () -> {
                      Report report = Checker.producer().checkText(form.getValue());
                      assertThat(rules(report)).as(report.toString()).isEqualTo(rules(expected));
                      assertThat(report.notes()).isNotEmpty();
                      assertThat(trickling(form.getValue()).events()).isEqualTo(clean.events());
                      List<String> lines = List.of(form.getValue().split("\n", -1));
                      int line = report.findings().get(0).line().intValue();
                      // An indented event begins on the line above its type.
                      assertThat(lines.subList(line - 1, Math.min(line + 1, lines.size())))
                          .anyMatch(text -> text.contains("STEP_FINISHED"));
                    }));
  }

  @Test
  void theNoteNamesThePathAndTheOrder() {
    assertThat(
            Checker.producer()
                .checkText(WrappedForms.of(EVENTS).get("envelopes, newest first"))
                .toString())
        .contains(
            "unwrapped 5 events from other JSON, at \"/payload\", where the newest was first");
  }

  @TestFactory
  Stream<DynamicTest> whatIsAmbiguousOrSomethingElseIsRefusedForItsCause() {
    String other = START.replace("t1", "t2");
    Map<String, String> causes = new LinkedHashMap<>();
    causes.put(
        "more than once",
        lines("sent " + START, "got " + START, "sent " + FINISH, "got " + FINISH));
    causes.put("overlap", lines("INFO " + START, "INFO " + other, "INFO " + FINISH));
    causes.put(
        "line 2 is not whole JSON",
        lines("INFO " + START, "INFO " + TEXT.substring(0, 50) + "...", "INFO " + FINISH));
    causes.put(
        "escaped",
        lines("b<data: " + START + "\\n\\n>", "b<data: " + TEXT.replace("\\", "\\\\") + "\\n\\n>"));
    causes.put(
        "line 3 is not whole JSON", lines("n,event", "", "1,'" + START.replace("'", "''") + "'"));
    causes.put(
        "\"/sent/*\" and \"/expected/*\"",
        lines("{'sent':[" + START + "],'expected':[" + START + "]}"));
    causes.put("line 1 is not whole JSON", lines("{'cases':[{'then':[" + START + "," + FINISH));
    causes.put("one stream or two", lines("```", START, "```", "and then", "```", FINISH, "```"));
    causes.put("Python dictionaries", START + "\n" + FINISH);
    causes.put("printed Python dictionaries", "[" + START + "]");
    causes.put(
        "Python objects",
        "RunStartedEvent(type=<EventType.RUN_STARTED: 'RUN_STARTED'>, thread_id='t')");
    causes.put("JavaScript objects", "{\n  type: 'RUN_STARTED',\n  threadId: 't'\n}\n");
    causes.put("events in YAML", "- type: RUN_STARTED\n  threadId: t\n");
    causes.put("it is YAML", "# saved\nhttp:\n  body: |\n" + sse(START, FINISH).indent(4));
    causes.put("status 422", "$ curl -i x\nHTTP/1.1 422 No\n\n" + lines("{'detail':[]}"));
    causes.put(
        "no events", lines("{'seen':['RUN_STARTED','RUN_FINISHED'],'tool':{'type':'custom'}}"));
    return causes.entrySet().stream()
        .map(
            cause ->
                dynamicTest(
                    cause.getKey(),
                    () -> {
                      Report report = Checker.producer().checkText(cause.getValue());
                      assertThat(rules(report))
                          .as(report.toString())
                          .containsExactly(Rule.RECORDING_IS_READABLE);
                      assertThat(report.findings().get(0).message()).contains(cause.getKey());
                    }));
  }

  @Test
  void theProducersOwnFaultsAreNotTakenForWrapping() {
    String typeless = "{'messageId':'m'}";
    assertThat(rules(sse("{'event':" + START + "}"))).contains(Rule.EVENT_HAS_TYPE);
    assertThat(
            rules(lines("INFO data: " + START, "INFO data: " + typeless, "INFO data: " + FINISH)))
        .containsExactly(Rule.EVENT_HAS_TYPE);
    assertThat(rules(lines("{'a':[" + START + "," + typeless + "," + FINISH + "]}")))
        .containsExactly(Rule.EVENT_HAS_TYPE);
    assertThat(rules(lines("INFO data: " + START, "INFO data: " + FINISH, "INFO data: [DONE]")))
        .containsExactly(Rule.SSE_ONE_EVENT_PER_FRAME);
    assertThat(rules(lines("event: a", START, "", "event: b", FINISH)))
        .contains(Rule.SSE_LINES_ARE_FIELDS);
    assertThat(rules("$ curl x\n" + sse(START, FINISH).replace("\n", "\r\n")))
        .containsExactly(Rule.SSE_LF_LINE_ENDINGS);
    assertThat(rules("```\n" + sse(START, FINISH).replace("\n\n", "\n") + "```\n"))
        .containsExactly(Rule.SSE_ONE_EVENT_PER_FRAME);
    assertThat(rules(sse(START, TEXT.replace("12", "\033[1m12"), FINISH)))
        .containsExactly(Rule.SSE_ONE_EVENT_PER_FRAME);
    String withRaw = START.replace("}", ",'rawEvent':{'type':'RUN_STARTED'}}");
    assertThat(Checker.producer().checkText(lines(withRaw, FINISH)))
        .matches(Report::conforms)
        .matches(report -> report.notes().isEmpty());
  }

  @Test
  void aRequestInTheWrappingIsTheRunsRequest() {
    for (String text :
        List.of(
            lines("POST body=" + REQUEST, "INFO " + START, "INFO " + FINISH),
            lines("$ curl -d <" + REQUEST + "> x") + sse(START, FINISH),
            lines("```", REQUEST, "```", "gives", "```", START, FINISH, "```"),
            lines("{'answer':[" + START + "," + FINISH + "],'asked':" + REQUEST + "}"))) {
      assertThat(Recording.ofString(text).replay().state()).as(text).hasToString("{\"n\":1}");
    }
  }

  @Test
  void separateResponsesInOneFileAreSeparateRecordings() throws IOException {
    String run = "[" + START + "," + FINISH + "]";
    Path fixtures =
        Files.writeString(
            folder.resolve("a.json"),
            lines("{'cases':[{'then':" + run + "},{'then':" + run + "}]}"));
    Path log =
        Files.writeString(folder.resolve("b.log"), lines("> " + START, "> " + FINISH).repeat(2));
    Files.writeString(folder.resolve("test.py"), lines("x = " + START));
    List<Path> passedOver = new ArrayList<>();

    List<Recording> found = Recording.find(folder, passedOver::add);

    assertThat(found)
        .extracting(Recording::name)
        .containsExactly(fixtures + "#1", fixtures + "#2", log + "#1", log + "#2");
    assertThat(found).allMatch(each -> Checker.producer().check(each).findings().isEmpty());
    assertThat(passedOver).containsExactly(folder.resolve("test.py"));
  }

  @Test
  void textWithNoEventIsGivenUpAtTheLimit() {
    InputStream endless =
        new InputStream() {
          private int count;

          @Override
          public int read() {
            return ++count % 40 == 0 ? '\n' : 'y';
          }

          @Override
          public int read(byte[] target, int offset, int length) {
            for (int i = 0; i < length; i++) {
              target[offset + i] = (byte) read();
            }
            return length;
          }
        };
    Checker checker = Checker.producer().withLimits(Limits.defaults().withMaxFrameBytes(1 << 16));
    assertThat(rules(checker.check(Recording.ofStream("-", endless))))
        .containsExactly(Rule.RECORDING_IS_READABLE);
  }

  @Test
  void everyCommandSaysOnceWhatItUnwrappedOrIgnored() {
    String log = lines("INFO " + START, "INFO " + FINISH);
    for (Agui run :
        List.of(
            Agui.pipe(log, "replay", "-"),
            Agui.pipe(log, "convert", "--to", "sse", "-"),
            Agui.pipe(log, "repair", "-"),
            Agui.pipe(log, "view", "-", "-o", "-"),
            Agui.pipe(log, "check", "--format", "junit", "-"))) {
      assertThat(run.status()).as(run.toString()).isZero();
      assertThat(run.err()).containsOnlyOnce("agui: -: unwrapped 2 events");
    }
    String lost = sse(START) + "?" + sse(TEXT) + sse(FINISH);
    assertThat(Agui.pipe(lost, "replay", "-").err()).contains("warning: line 3 is no SSE field");
    assertThat(Agui.pipe(lost, "convert", "--to", "sse", "-").err()).contains("warning: line 3");
  }

  private static Recording trickling(String text) {
    return Recording.ofStream(
        "slow",
        new ByteArrayInputStream(text.getBytes(UTF_8)) {
          @Override
          public synchronized int read(byte[] target, int offset, int length) {
            return super.read(target, offset, Math.min(length, 1));
          }
        });
  }
}
