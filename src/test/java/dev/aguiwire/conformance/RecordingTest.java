package dev.aguiwire.conformance;

import static dev.aguiwire.conformance.internal.recording.SavedForms.content;
import static dev.aguiwire.conformance.internal.recording.SavedForms.entry;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.codec.ShapeException;
import dev.aguiwire.conformance.internal.recording.SavedForms;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.testing.Shared;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingTest {
  @TempDir Path folder;

  @Test
  void everySavedFormOfARealStreamGivesTheSameFindingsAndReplay() {
    List<JsonValue> events = Shared.jsonLines("recordings/tanstack-ai-1.11/tool-error.jsonl");
    Checker checker = Checker.producer().withoutRule(Rule.SSE_LF_LINE_ENDINGS);
    Recording clean = Recording.ofString(SavedForms.sse(events));
    List<Finding> findings = withoutLines(checker.check(clean));
    Transcript replay = clean.replay();
    assertThat(findings).extracting(Finding::rule).contains(Rule.NOTHING_AFTER_RUN_FINISHED);
    assertThat(replay.messages()).isNotEmpty();
    SavedForms.of(events)
        .forEach(
            (form, bytes) -> {
              Recording saved = Recording.ofBytes(form, bytes);
              assertThat(withoutLines(checker.check(saved))).as(form).isEqualTo(findings);
              assertThat(saved.replay().messages()).as(form).isEqualTo(replay.messages());
              assertThat(saved.replay().outcome()).as(form).isEqualTo(replay.outcome());
            });
  }

  @Test
  void theRequestIsTheOneGivenElseTheOneBesideElseTheOneInside() throws IOException {
    Path file = write("run.sse", "{\"__request__\":" + request("inside") + "}\n" + run("r"));
    assertThat(runId(Recording.of(file))).isEqualTo("inside");
    Files.writeString(folder.resolve("run.input.json"), request("beside").toString(), UTF_16);
    assertThat(runId(Recording.of(file))).isEqualTo("beside");
    assertThat(runId(Recording.of(write("run.sse.gz", run("r"))))).isEqualTo("beside");
    RunAgentInput given = RunAgentInput.of("t", "given", List.of());
    assertThat(runId(Recording.of(file).withInput(given))).isEqualTo("given");
    assertThat(Recording.ofString(run("r")).input()).isEmpty();
  }

  @Test
  void aReplayStartsFromTheRequest() {
    Transcript replay = Recording.ofString(request("r") + "\n" + run("r")).replay();
    assertThat(replay.state()).hasToString("{\"from\":\"r\"}");
    assertThat(replay.outcome()).isEqualTo(RunOutcome.SUCCESS);
  }

  @Test
  void aReplayThatIsRejectedSaysOnWhichLine() {
    String text = SavedForms.HEADERS + run("r") + "data: {\"type\":\"RAW\",\"event\":1}\n\n";
    Finding rejection = Recording.ofString(text).replay().rejection().orElseThrow();
    assertThat(rejection.event()).isEqualTo(2);
    assertThat(rejection.line()).isEqualTo(9);
  }

  @Test
  void aFolderGivesItsRecordingsInOrderAndNothingElse() throws IOException {
    Files.createDirectories(folder.resolve("b/.git"));
    for (String name :
        List.of("c", "b/1.png", "a.sse", "b/.git/x", "a.input.json", "a.expected.json", "A.md")) {
      write(name, run("r"));
    }
    write("broken.sse", "Internal Server Error");
    write("empty.json", "");
    Path licence = write("LICENSE", "Permission is hereby granted");
    Path module = write("__init__.py", "");
    Files.createSymbolicLink(folder.resolve("b/loop"), folder);
    List<Path> passedOver = new ArrayList<>();
    assertThat(Recording.find(folder, passedOver::add))
        .map(found -> folder.relativize(found.path().orElseThrow()).toString())
        .containsExactly("a.sse", "b/1.png", "broken.sse", "c", "empty.json");
    assertThat(passedOver).containsExactly(licence, module);
  }

  @Test
  void eachExchangeOfAHarFileIsARecordingWithItsOwnRequest() throws IOException {
    JsonValue har =
        SavedForms.har(
            entry(request("r1"), content(run("r1"))),
            SavedForms.script(),
            entry(request("r2"), content(run("r2"))));
    Path file = write("session.har", har.toString());
    List<Recording> found = Recording.find(file);
    assertThat(found).map(Recording::name).containsExactly(file + "#1", file + "#2");
    assertThat(found).map(RecordingTest::runId).containsExactly("r1", "r2");
    assertThat(found).allMatch(exchange -> Checker.producer().check(exchange).conforms());
    assertThat(Recording.of(file).events()).hasSize(4);
  }

  @Test
  void aRequestBodyIsToldFromAStream() {
    assertThat(Recording.ofString(request("r").toString()).isRequest()).isTrue();
    assertThat(Recording.ofString(request("r") + "\n" + run("r")).isRequest()).isFalse();
  }

  @Test
  void aMalformedEventIsRefusedWithItsPlace() {
    assertThatThrownBy(Recording.ofString(run("r") + "data: {\"type\":\"RAW\"}\n\n")::events)
        .hasMessageStartingWith("event 2, line 5: ")
        .hasCauseInstanceOf(ShapeException.class);
  }

  @Test
  void aStreamCanBeReadOnlyOnce() {
    Recording once = Recording.ofStream("s", new ByteArrayInputStream(run("r").getBytes(UTF_8)));
    assertThat(once.events()).hasSize(2);
    assertThatThrownBy(once::events).isInstanceOf(IllegalStateException.class);
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static List<Finding> withoutLines(Report report) {
    return report.findings().stream().map(finding -> finding.withLine(1)).toList();
  }

  private static String runId(Recording recording) {
    return recording.input().orElseThrow().runId().value();
  }

  private static JsonValue request(String runId) {
    return JsonValue.parse(
        """
        {"threadId":"t","runId":"%s","protocolVersion":"1.0","messages":[],"state":{"from":"%1$s"}}\
        """
            .formatted(runId));
  }

  private static String run(String runId) {
    return """
    data: {"type":"RUN_STARTED","threadId":"t","runId":"%s"}

    data: {"type":"RUN_FINISHED","threadId":"t","runId":"%1$s"}

    """
        .formatted(runId);
  }
}
