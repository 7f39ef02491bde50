package dev.aguiwire.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.Recording;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.conformance.internal.redact.Redaction;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.testing.Shared;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactCommandTest {
  private static final String REQUEST =
      """
      {"threadId":"SECRET","runId":"SECRET run","state":{"SECRET":[7654321]},\
      "forwardedProps":{"name":"SECRET"},"context":[{"description":"SECRET","value":"SECRET"}],\
      "tools":[{"name":"SECRET","description":"SECRET","parameters":{"type":"object",\
      "properties":{"SECRET":{"type":"SECRET"}},"required":["SECRET"]}}],\
      "messages":[{"id":"SECRET","role":"user","name":"SECRET","content":[\
      {"type":"text","text":"SECRET"},{"type":"image","source":{"type":"url","value":"https://SECRET"}},\
      {"type":"binary","mimeType":"SECRET","data":"SECRET","filename":"SECRET"}]}],\
      "resume":[{"interruptId":"SECRET","status":"resolved","payload":{"role":"SECRET"}}]}
      """;

  private static final String STREAM =
      """
      : SECRET
      id: SECRET
      data: {"type":"RUN_STARTED","threadId":"SECRET","runId":"SECRET run","SECRET":{"type":"SECRET"}}

      SECRET on a stray line
      data: {"type":"TEXT_MESSAGE_CHUNK","messageId":"SECRET 2","delta":"SEC","rawEvent":{"type":"SECRET"}}

      data: {"type":"TEXT_MESSAGE_CHUNK","delta":"RET","metadata":{"status":"SECRET","timestamp":7654321}}

      data: {"type":"TOOL_CALL_CHUNK","toolCallId":"SECRET 3","toolCallName":"SECRET","delta":"{\\"SEC"}

      data: {"type":"TOOL_CALL_CHUNK","delta":"RET\\":7654321, SECRET: 'SECRET'"}

      data: {"type":"TOOL_CALL_RESULT","messageId":"m","toolCallId":"SECRET 3","content":{"op":"SECRET"}}

      data: {"type":"STATE_DELTA","delta":[{"op":"add","path":"/SECRET/0","value":{"7654321":"SECRET"}}]}

      data: {"type":"ACTIVITY_SNAPSHOT","messageId":"a","activityType":"SECRET","content":{"type":"SECRET"}}

      data: {"type":"CUSTOM","name":"SECRET","value":{"type":"SECRET"},"rol":"SECRET"}

      data: {"type":"RAW","source":"SECRET","event":[{"role":"SECRET"}]}

      data: {"type":"CUSTOM" "SECRET" SECRET "\\SECRET"}

      data: {"type":"RUN_ERROR","message":"SECRET","code":"SECRET","usage":[{"model":"SECRET","inputTokens":12}]}

      data: {"type":"TEXT_MESSAGE_CHUNK","delta":"SECRET""";

  @TempDir Path folder;

  private static List<String> findings(Checker checker, Recording recording) {
    return checker.check(recording).findings().stream()
        .map(f -> f.rule().id() + " " + f.severity() + " " + f.event() + " " + f.failsConsumer())
        .toList();
  }

  private static void assertSameFindings(Path folder) throws IOException {
    SoftAssertions softly = new SoftAssertions();
    int compared = 0;
    for (Recording recording : Recording.find(folder)) {
      boolean unreadable =
          Checker.producer().check(recording).findings().stream()
              .anyMatch(
                  f -> List.of(Rule.RECORDING_IS_READABLE, Rule.WITHIN_LIMITS).contains(f.rule()));
      if (unreadable || recording.name().contains("#")) {
        continue;
      }
      var out = new ByteArrayOutputStream();
      Redaction.write(RecordingSource.of(recording.path().orElseThrow()), out);
      for (Checker checker : List.of(Checker.producer(), Checker.consumer())) {
        softly
            .assertThat(findings(checker, Recording.ofBytes("redacted", out.toByteArray())))
            .as(recording.name())
            .isEqualTo(findings(checker, recording));
      }
      compared++;
    }
    softly.assertAll();
    assertThat(compared).isGreaterThan(25);
  }

  @Test
  void everyFixtureDrawsTheSameFindingsOnceRedacted() throws IOException {
    assertSameFindings(Path.of("conformance-fixtures"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"recordings", "field-cases", "field-cases-2"})
  void soDoesEveryRealRecording(String shared) throws IOException {
    assertSameFindings(Shared.path(shared));
  }

  @Test
  void aBrowsersExportKeepsTheFaultsOfItsFrontEndAndLosesItsHeaders() throws IOException {
    var result = Agui.run("redact", Shared.path("browser-exports/faulty-front-end.har"));
    Path redacted = Files.writeString(folder.resolve("redacted.har"), result.out());

    assertThat(result.err()).doesNotContain("warning");
    assertThat(result.out()).doesNotContain("headers", "Chrome");
    assertThat(Agui.run("check", redacted).out()).contains("in the front end's request");
  }

  @Test
  void noContentIsLeftInTheStreamOrItsRequest() throws IOException {
    Files.writeString(folder.resolve("run.input.json"), REQUEST);

    var result = Agui.run("redact", Files.writeString(folder.resolve("run.sse"), STREAM));

    assertThat(result.status()).isZero();
    assertThat(result.err()).isEmpty();
    assertThat(result.out().replace("__request__", ""))
        .doesNotContain("SEC", "RET", "7654321")
        .contains("\"resume\"", "RUN_ERROR", "\"inputTokens\":12");
  }

  @Test
  void aRequestByItselfIsRedacted() {
    var result = Agui.pipe(REQUEST, "redact", "-");

    assertThat(result.err()).isEmpty();
    assertThat(result.out()).startsWith("{\"threadId\":\"w1\"").doesNotContain("SECRET");
  }

  @Test
  void neitherTheWordsOfATextNorTheLengthsOfItsDeltasShow() {
    assertThat(redactedDeltas("It", " is", " remarkably", " cold", " is", "."))
        .isEqualTo(redactedDeltas("Sunshine", " all", " week", " in", " Lim", "a"));
  }

  private static String redactedDeltas(String... deltas) {
    String chunk = "{\"type\":\"TEXT_MESSAGE_CHUNK\",\"messageId\":\"m\",\"delta\":\"%s\"}\n";
    var stream = new StringBuilder();
    IntStream.range(0, deltas.length).forEach(i -> stream.append(chunk.formatted(deltas[i])));
    return Agui.pipe(stream.toString(), "redact", "-").out();
  }

  @Test
  void aFindingThatIsLostIsNamed() {
    String stream =
        """
        {"type":"RUN_STARTED","threadId":"t","runId":"r","protocolVersion":"1.0"}
        {"type":"RUN_FINISHED","threadId":"t","runId":"r","outcome":{"type":"interrupt",\
        "interrupts":[{"id":"i","reason":"r","expiresAt":"2030-01-31T17:00:00+01:00[Europe/Oslo]"}]}}
        """;

    assertThat(Agui.pipe(stream, "redact", "-").err())
        .contains("1 more of the findings expiry-is-date-time");
  }

  @Test
  void whatIsNoRecordingGivesNoOutput() {
    var result = Agui.pipe("Dear SECRET,", "redact", "-");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isEmpty();
  }
}
