package dev.aguiwire.conformance;

import static dev.aguiwire.conformance.Streams.FINISH;
import static dev.aguiwire.conformance.Streams.START;
import static dev.aguiwire.conformance.Streams.findings;
import static dev.aguiwire.conformance.Streams.lines;
import static dev.aguiwire.conformance.Streams.rules;
import static dev.aguiwire.conformance.Streams.run;
import static dev.aguiwire.conformance.Streams.sse;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.StepFinishedEvent;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.testing.LegalRuns;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckerTest {
  private static final String UNKNOWN_FIELD = "{'type':'RAW','event':1,'model':'x'}";
  private static final String UNOPENED_STEP = "{'type':'STEP_FINISHED','stepName':'plan'}";
  private static final RunStartedEvent STARTED =
      RunStartedEvent.of("t1", "r1").withProtocolVersion("1.0");

  @Test
  void aFindingHasItsRuleEventLinePointerMendAndEffect() {
    Finding finding = findings(": hello\n\n" + sse(START, UNOPENED_STEP, FINISH)).get(0);

    assertThat(finding.rule()).isSameAs(Rule.STEP_FINISH_NEEDS_OPEN_STEP);
    assertThat(finding.event()).isEqualTo(1);
    assertThat(finding.line()).isEqualTo(5);
    assertThat(finding.pointer()).isEqualTo("/stepName");
    assertThat(finding.message()).contains("\"plan\"");
    assertThat(finding.mend()).contains("STEP_STARTED");
    assertThat(finding.failsConsumer()).isTrue();
  }

  @Test
  void generatedLegalRunsGetNoError() {
    for (long seed = 0; seed < 200; seed++) {
      Conformance.assertConforms(LegalRuns.of(seed));
    }
  }

  @Test
  void aConsumerSeesAnErrorOnlyWhereItFailsTheRun() {
    String text = lines(START, UNKNOWN_FIELD, UNOPENED_STEP, Streams.finish("r2"));

    assertThat(Checker.producer().checkText(text).count(Severity.ERROR)).isEqualTo(3);
    assertThat(Checker.consumer().checkText(text).findings())
        .extracting(Finding::rule, Finding::severity)
        .containsExactly(
            tuple(Rule.EMIT_KNOWN_MEMBERS, Severity.WARNING),
            tuple(Rule.STEP_FINISH_NEEDS_OPEN_STEP, Severity.ERROR));
  }

  @Test
  void aRuleCanBeTurnedOffOrWeighedDifferentlyWithoutChangingTheOriginal() {
    Checker plain = Checker.producer();
    Checker lenient = plain.withSeverity(Rule.EMIT_KNOWN_MEMBERS, Severity.WARNING);
    String text = run(UNKNOWN_FIELD);

    assertThat(plain.withoutRule(Rule.EMIT_KNOWN_MEMBERS).checkText(text).findings()).isEmpty();
    assertThat(lenient.checkText(text).passes()).isTrue();
    Report strict = lenient.withFailingSeverity(Severity.WARNING).checkText(text);
    assertThat(strict.conforms()).isTrue();
    assertThat(strict.passes()).isFalse();
    assertThat(plain.checkText(text).conforms()).isFalse();
  }

  @Test
  void aFieldOfALaterVersionIsKnownOnlyToThatVersion() {
    String text =
        run(
            "{'type':'REASONING_MESSAGE_CHUNK','messageId':'m','delta':'x'}",
            "{'type':'REASONING_ENCRYPTED_VALUE','subtype':'message','entityId':'m',"
                + "'encryptedValue':'v','encryptedValueType':'sig'}");
    Checker later = Checker.producer().withProtocolVersion(ProtocolVersion.V1_1);
    List<Event> events = Recording.ofString(text).events();

    assertThat(rules(text)).containsExactly(Rule.EMIT_KNOWN_MEMBERS);
    assertThat(rules(Checker.producer().check(events))).containsExactly(Rule.EMIT_KNOWN_MEMBERS);
    assertThat(later.checkText(text).findings()).isEmpty();
    assertThat(later.check(events).findings()).isEmpty();
  }

  @Test
  void theRequestSettlesWhatTheStreamAloneLeavesInDoubt() {
    String text = run("{'type':'STATE_DELTA','delta':[{'op':'replace','path':'/n','value':1}]}");
    RunAgentInput request = RunAgentInput.of("t1", "r1", List.of());

    assertThat(findings(text)).extracting(Finding::severity).containsExactly(Severity.WARNING);
    assertThat(Checker.producer().withInput(request).checkText(text).conforms()).isFalse();
    Checker withState =
        Checker.producer().withInput(request.withState(JsonObject.EMPTY.with("n", 0)));
    assertThat(withState.checkText(text).findings()).isEmpty();
  }

  @Test
  void theLesserFaultsOfARequestAreNotHeldAgainstTheProducer() {
    String request = "{'threadId':'t1','runId':'r1','messages':[],'locale':'nb'}";

    assertThat(rules(lines(request)))
        .containsExactly(Rule.OUTGOING_INPUT_ENFORCED, Rule.CONSUMER_DECLARES_VERSION);
    assertThat(rules(lines(request, START, FINISH))).isEmpty();
  }

  @Test
  void aRequestCanBeCheckedAsARecord() {
    RunAgentInput request = RunAgentInput.of("t1", "r1", List.of());

    assertThat(rules(Checker.producer().check(request)))
        .containsExactly(Rule.CONSUMER_DECLARES_VERSION);
  }

  @Test
  void anEmptyFileAndOneThatIsNoRecordingAreNamedForWhatTheyAre() {
    assertThat(findings(" \n")).extracting(Finding::message).containsExactly("the file is empty");
    assertThat(findings("Dear diary,\n"))
        .singleElement()
        .satisfies(finding -> assertThat(finding.message()).contains("not an AG-UI recording"));
    assertThat(rules(Checker.producer().check(List.of())))
        .containsExactly(Rule.RUN_ENDS_WITH_TERMINAL_EVENT);
  }

  @Test
  void aDoneMarkerIsNamedAndIsNoEvent() {
    Report report = Checker.producer().checkText(sse(START, "[DONE]"));

    assertThat(report.events()).isEqualTo(1);
    assertThat(report.findings().get(0).message()).contains("[DONE]", "OpenAI");
    assertThat(rules(report)).endsWith(Rule.RUN_ENDS_WITH_TERMINAL_EVENT);
  }

  @Test
  void onlyASavedFileIsExcusedForItsLineEndings() throws IOException {
    String crlf = sse(START, FINISH).replace("\n", "\r\n");
    Check live = Checker.producer().start("live");
    live.readResponse(new ByteArrayInputStream(crlf.getBytes(UTF_8)), WireFormat.SSE);

    assertThat(findings(crlf).get(0).message()).contains("editor", "sse-lf-line-endings");
    assertThat(rules(live.finish())).containsExactly(Rule.SSE_LF_LINE_ENDINGS);
    assertThat(live.finish().findings().get(0).message()).doesNotContain("editor");
  }

  @Test
  void aLiveCheckTakesTransportFindingsAndOutlivesABrokenConnection() throws IOException {
    InputStream broken = InputStream.nullInputStream();
    broken.close();
    InputStream body =
        new SequenceInputStream(new ByteArrayInputStream(sse(START).getBytes(UTF_8)), broken);
    Check check = Checker.producer().withoutRule(Rule.PROTO_OTHERWISE_SSE).start("live");
    check.add(Finding.of(Rule.SSE_RESPONSE_SHAPE, "the status is 201"));
    check.add(Finding.of(Rule.PROTO_OTHERWISE_SSE, "turned off"));

    assertThatThrownBy(() -> check.readResponse(body, WireFormat.SSE))
        .isInstanceOf(IOException.class);
    assertThat(rules(check.finish()))
        .containsExactly(Rule.SSE_RESPONSE_SHAPE, Rule.RUN_ENDS_WITH_TERMINAL_EVENT);
    assertThatThrownBy(() -> check.accept(STARTED)).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aLimitStopsTheCheckKeepsEarlierFindingsAndCannotBeTurnedOff() {
    Report report =
        Checker.producer()
            .withoutRule(Rule.WITHIN_LIMITS)
            .withLimits(Limits.defaults().withMaxDepth(4))
            .checkText(run(UNKNOWN_FIELD, "{'type':'RAW','event':[[[[[1]]]]]}"));

    assertThat(rules(report)).containsExactly(Rule.EMIT_KNOWN_MEMBERS, Rule.WITHIN_LIMITS);
    assertThat(report.findings().get(1).message()).contains("--max-depth");
    assertThat(report.findings().get(1).event()).isEqualTo(2);
    assertThat(report.isComplete()).isFalse();
  }

  @Test
  void findingsPastTheLimitAreCountedAndCannotHideAnotherRule() {
    List<String> events = new ArrayList<>(Collections.nCopies(50, UNKNOWN_FIELD));
    events.add(UNOPENED_STEP);
    Report report =
        Checker.consumer()
            .withLimits(Limits.defaults().withMaxFindings(5))
            .checkText(run(events.toArray(String[]::new)));

    assertThat(rules(report)).hasSize(6).endsWith(Rule.STEP_FINISH_NEEDS_OPEN_STEP);
    assertThat(report.count(Severity.WARNING)).isEqualTo(50);
    assertThat(report.omittedFindings()).isEqualTo(45);
    assertThat(report.conforms()).isFalse();
    assertThat(report.toString()).contains("45 findings counted but not kept", "--max-findings");
  }

  @Test
  void argumentsThatArriveInAlternatingChunksAreJudgedWhole() {
    String chunk = "{'type':'TOOL_CALL_CHUNK','toolCallId':'%s','toolCallName':'t','delta':'%s'}";
    String text =
        run(
            chunk.formatted("a", "[1,"),
            chunk.formatted("b", "[2,"),
            chunk.formatted("a", "1]"),
            chunk.formatted("b", "2"));

    assertThat(findings(text))
        .filteredOn(finding -> finding.rule().equals(Rule.TOOL_ARGS_ARE_JSON))
        .extracting(Finding::event)
        .containsExactly(4L);
  }

  @Test
  void continuingAMessageOfTheRequestIsNotRestatingIt() {
    String request =
        "{'threadId':'t1','runId':'r1','messages':[{'id':'m','role':'assistant','content':'Hi'}]}";
    String more = "{'type':'TEXT_MESSAGE_CHUNK','messageId':'m','delta':'Hi again'}";

    assertThat(rules(lines(request, START, more, FINISH))).isEmpty();
  }

  @Test
  void anAssertionFailsWithTheTextReportAndOtherwiseReturnsIt(@TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("run.log"), run(UNOPENED_STEP));

    assertThat(Conformance.assertConforms(sse(START, FINISH)).events()).isEqualTo(2);
    assertThatThrownBy(() -> Conformance.assertConforms(file))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("step-finish-needs-open-step", "run.log:2", "^^^");
    assertThatThrownBy(
            () -> Conformance.assertConforms(List.of(STARTED, StepFinishedEvent.of("plan"))))
        .hasMessageContainingAll(
            "event 1", "\"stepName\":\"plan\"", "run-ends-with-terminal-event");
  }

  @Test
  void generatedTestsFailForAFaultyRecording(@TempDir Path folder) throws IOException {
    assertThatThrownBy(() -> ConformanceTests.in(folder)).hasMessageContaining("no recording");
    Files.writeString(folder.resolve("a.jsonl"), run("{'type':'RAW','event':1,'rawEvent':null}"));

    DynamicContainer tests =
        (DynamicContainer) ConformanceTests.in(folder).findFirst().orElseThrow();
    List<DynamicTest> both = tests.getChildren().map(DynamicTest.class::cast).toList();

    assertThat(tests.getDisplayName()).isEqualTo("a.jsonl");
    assertThatThrownBy(both.get(0).getExecutable()::execute)
        .hasMessageContaining("optional-omitted-not-null");
    assertThatThrownBy(both.get(1).getExecutable()::execute)
        .hasMessageContaining("a.jsonl:2: event 1 changes in a round trip");
  }
}
