package dev.aguiwire.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.conformance.Conformance;
import dev.aguiwire.conformance.Recording;
import dev.aguiwire.json.JsonString;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands on whole exports, and on files as a script left them. */
class PastedFilesTest {
  private static final String RUN =
      """
      data: {"type":"RUN_STARTED","threadId":"t","runId":"r","protocolVersion":"1.0"}

      data: {"type":"STATE_DELTA","delta":[{"op":"replace","path":"/n","value":"a\\nb"}]}

      data: {"type":"RUN_FINISHED","threadId":"t","runId":"r"}

      """;

  @TempDir Path folder;

  private static String entry(String question, int status, String body, int size) {
    String request =
        """
        {"threadId":"t","runId":"r","state":{"n":1},"messages":[{"id":"u","role":"user","content":"%s"}]}"""
            .formatted(question);
    return """
        {"request":{"method":"POST","postData":{"text":%s}},
        "response":{"status":%s,"content":{"mimeType":"text/event-stream","size":%s,"text":%s}}}"""
        .formatted(JsonString.of(request), status, size, JsonString.of(body));
  }

  private static String asked(String question) {
    return entry(question, 200, RUN, RUN.length());
  }

  private static String har(String... entries) {
    return "{\"log\":{\"version\":\"1.2\",\"entries\":[" + String.join(",", entries) + "]}}";
  }

  private Path save(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"check", "replay"})
  void anExportGivesTheSameOnStandardInputAsInAFile(String command) throws IOException {
    String export = har(asked("tea?"), entry("milk?", 200, "", 0), asked("coffee?"));
    Path file = save("a.har", export);

    assertThat(Agui.pipe(export, command, "-").toString())
        .contains("-#3")
        .isEqualTo(Agui.run(command, file).toString().replace(file.toString(), "-"));
  }

  @Test
  void aPipedExportMayBeFarLargerThanAnyEvent() {
    String other = "{\"comment\":\"" + "x".repeat(2000) + "\"},";
    String export = har(other.repeat(2500) + asked("tea?"));

    assertThat(Agui.pipe(export, "replay", "--max-frame-bytes", "8k", "-").out()).contains("tea?");
  }

  @Test
  void exportsDifferInWhatTheirUsersSaid() throws IOException {
    Path tea = save("a.har", har(asked("hi"), asked("tea?"), asked("tea?")));
    String coffee = har(asked("hi"), asked("coffee?"), asked("coffee?"));

    assertThat(Agui.run("diff", tea, tea).status()).isZero();
    assertThat(Agui.pipe(coffee, "diff", tea, "-").toString())
        .isEqualToNormalizingNewlines(
            "exit 1\n#2 message 1 (user) at /content\n  - \"tea?\"\n  + \"coffee?\"\n");
    assertThat(Agui.pipe(har(asked("hi"), asked("tea?")), "diff", tea, "-").out())
        .startsWith("#3 run 1");
    assertThatThrownBy(
            () -> Conformance.assertEquivalent(Recording.of(tea), Recording.ofString(coffee)))
        .hasMessageContaining("coffee?");
  }

  @Test
  void whatAnExportLacksIsNotCheckedOrComparedAlsoOnceRedacted() throws IOException {
    String export =
        har(
            asked("SECRET"),
            entry("SECRET", 200, "", 0),
            entry("SECRET", 200, RUN.substring(0, 100), 900),
            entry("SECRET", 422, "SECRET", 6),
            entry("SECRET", 0, "", 0));

    var redacted = Agui.pipe(export, "redact", "-");

    assertThat(redacted.err()).isEmpty();
    assertThat(redacted.out()).doesNotContain("SECRET");
    for (String each : new String[] {export, redacted.out()}) {
      assertThat(Agui.pipe(each, "check", "-").out())
          .contains("-#1: conforms", "-#2: not checked:", "-#3: not checked to the end:")
          .contains("status 422", "got no answer")
          .doesNotContain("does not conform");
    }
    var view = Agui.pipe(export, "view", "-", "-o", "-");
    assertThat(view.err()).contains("is not checked to the end");
    var diff = Agui.pipe(export, "diff", save("a.har", har(asked("hi"))), "-");
    assertThat(diff.status()).isEqualTo(2);
    assertThat(diff.err()).contains("not compared: exchange #2");
  }

  @Test
  void anApplicationsObjectsAreRedactedWhereverTheyStand() {
    String events =
        """
        {"type":"RUN_STARTED","threadId":"t","runId":"r"}
        {"type":"TOOL_CALL_RESULT","messageId":"m","toolCallId":"c","content":[OWN,{"type":"text","text":"a"}]}
        {"type":"STATE_DELTA","delta":[OWN]}
        {"type":"RAW","event":1,"source":OWN}
        {"type":"RUN_ERROR","message":OWN,"code":[OWN]}
        """
            .replace(
                "OWN",
                """
                {"type":"diabetes","status":"diabetes","timestamp":19840102,"expiresAt":"1984-01-02","input":{"role":"diabetes"}}""");

    var redacted = Agui.pipe(events, "redact", "-");

    assertThat(redacted.err()).isEmpty();
    assertThat(redacted.out()).contains("\"type\":\"text\"").doesNotContain("diabetes", "1984");
  }

  @Test
  void repairSaysWhenItWithholdsARename() {
    String unopened = RUN.replace("STATE_DELTA", "text_message_content");
    String misfit = RUN.replace("\"delta\"", "\"Timestamp\":\"noon\",\"delta\"");

    assertThat(Agui.pipe(unopened, "repair", "-").err()).contains("left out rename-snake-case");
    assertThat(Agui.pipe(misfit, "repair", "-").err()).containsOnlyOnce("did not rename");
    assertThat(Agui.pipe(RUN, "repair", "-").err()).doesNotContain("warning");
  }

  @Test
  void aBodyInOneJsonStringIsNotHeldAgainstTheProducer() {
    assertThat(Agui.pipe(JsonString.of(RUN).toString(), "check", "-").out())
        .contains("SSE inside a JSON string", "-: not checked");
  }

  @Test
  void linesThatPythonPrintedAreNotReadWithTheirBackslashesDoubled() {
    String printed = RUN.replace("\\", "\\\\").replaceAll("(?m)^.*$", "b'$0'");

    assertThat(Agui.pipe(printed, "check", "-").out()).contains("line 3", "-: not checked");
  }
}
