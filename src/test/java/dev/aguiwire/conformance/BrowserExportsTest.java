package dev.aguiwire.conformance;

import static dev.aguiwire.conformance.Streams.FINISH;
import static dev.aguiwire.conformance.Streams.START;
import static dev.aguiwire.conformance.Streams.lines;
import static dev.aguiwire.conformance.Streams.rules;
import static dev.aguiwire.conformance.Streams.sse;
import static dev.aguiwire.conformance.internal.recording.SavedForms.content;
import static dev.aguiwire.conformance.internal.recording.SavedForms.entry;
import static dev.aguiwire.conformance.internal.recording.SavedForms.har;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.cli.Agui;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** HAR files, as browsers really write them and as they might. */
class BrowserExportsTest {
  private static final String INTERRUPTED =
      FINISH.replace(
          "}", ",'outcome':{'type':'interrupt','interrupts':[{'id':'i','reason':'r'}]}}");

  @TempDir Path folder;

  private static Path shared(String name) {
    return Shared.path("browser-exports/" + name + ".har");
  }

  private static List<Report> reports(Path file) {
    return Recording.find(file).stream().map(Checker.producer()::check).toList();
  }

  @Test
  void anExchangeWithNoBodyIsReportedAsNotChecked() {
    Path file = shared("one-body-missing");
    List<Report> reports = reports(file);

    assertThat(reports).hasSize(2);
    assertThat(rules(reports.get(0))).containsExactly(Rule.RECORDING_IS_READABLE);
    assertThat(reports.get(0).toString()).contains("not checked", "with sensitive data");
    assertThat(reports.get(1).findings()).isEmpty();
    assertThat(Agui.run("check", file).status()).isOne();
    assertThat(Agui.run("replay", file).status()).isOne();
    assertThat(errors(Checker.producer().check(file)))
        .as("as one stream")
        .containsExactly(Rule.RECORDING_IS_READABLE);
  }

  @Test
  void aBodySavedAsWindows1252IsReadAsItWasSent() {
    Recording recording = Recording.of(shared("no-charset"));

    assertThat(Unbinder.toJson(recording.replay().messages()).toString())
        .contains("It’s 4 °C in Tromsø 你好");
    assertThat(recording.replay().state()).hasToString("{\"città\":\"Tromsø\"}");
    assertThat(Checker.producer().check(recording).findings()).isEmpty();
  }

  @Test
  void textThatTheProducerGarbledStaysGarbled() {
    String body =
        sse(START, "{'type':'TEXT_MESSAGE_CHUNK','messageId':'m','delta':'TromsÃ¸'}", FINISH);
    JsonObject saved = content(body).with("size", body.getBytes(UTF_8).length);

    Transcript replay = Recording.ofString(har(entry(null, saved)).toString()).replay();

    assertThat(Unbinder.toJson(replay.messages()).toString()).contains("TromsÃ¸");
  }

  @Test
  void rightTextStaysRightWhateverTheSizeAndTheMessagesOutrankAGarbledBody() {
    String body =
        sse(START, "{'type':'TEXT_MESSAGE_CHUNK','messageId':'m','delta':'Tromsø'}", FINISH);
    List<JsonObject> messages =
        body.lines()
            .filter(line -> !line.isEmpty())
            .map(line -> JsonObject.EMPTY.with("data", line.substring(6)))
            .toList();
    for (JsonObject entry :
        List.of(
            entry(null, content(body).with("size", body.length())),
            entry(null, content(body.replace("ø", "Ã¸")))
                .with("_eventSourceMessages", JsonArray.of(messages)))) {
      Transcript replay = Recording.ofString(har(entry).toString()).replay();

      assertThat(Unbinder.toJson(replay.messages()).toString()).contains("Tromsø");
    }
  }

  @Test
  void aBodyThatTheBrowserCutIsBlamedOnTheExport() {
    Report report = Checker.producer().check(shared("body-cut-by-the-browser"));

    assertThat(rules(report)).containsExactly(Rule.RECORDING_IS_READABLE);
    assertThat(report.toString()).contains("the HAR export holds only 200 of the 450 bytes");
    assertThat(report.events()).isEqualTo(2);
  }

  @Test
  void aStreamThatTheProducerCutIsStillItsFault() {
    JsonObject saved = content(sse(START)).with("size", sse(START).length());

    assertThat(rules(har(entry(null, saved)).toString()))
        .containsExactly(Rule.RUN_ENDS_WITH_TERMINAL_EVENT);
  }

  @Test
  void theFrontEndsFaultsAreReportedAgainstIt() {
    Path file = shared("faulty-front-end");
    List<Report> reports = reports(file);

    assertThat(reports.get(0).findings()).isEmpty();
    assertThat(errors(reports.get(1)))
        .containsExactly(Rule.INPUT_HAS_NO_ACTIVITY, Rule.RESUME_NAMES_OPEN_INTERRUPT);
    assertThat(errors(reports.get(2))).containsExactly(Rule.FRONTEND_CALLS_ANSWERED_NEXT);
    Report whole = Checker.producer().check(file);
    assertThat(errors(whole)).hasSize(3);
    assertThat(whole.findings())
        .allMatch(finding -> finding.message().startsWith("in the front end's request, "));
    assertThat(Checker.consumer().check(file).findings()).isEmpty();
    assertThat(Agui.run("view", file, "-o", "-").out()).contains("book a room for Zoë", "Well?");
    assertThat(Agui.run("view", file + "#2", "-o", "-").out()).contains("book a room for Zoë");
  }

  @Test
  void aTurnIsComparedWithTheOneBeforeItInItsOwnThread() throws IOException {
    JsonObject asks = entry(request("t1", "r1", ""), content(sse(START, INTERRUPTED)));
    JsonObject elsewhere =
        entry(request("t2", "r1", ""), content(sse(START, FINISH).replace("t1", "t2")));
    JsonObject answer = content(sse(Streams.start("r2"), Streams.finish("r2")));
    String resume = ",'resume':[{'interruptId':'i','status':'resolved'}]";

    assertThat(reports(save(asks, elsewhere, entry(request("t1", "r2", resume), answer))))
        .allMatch(report -> report.findings().isEmpty());
    assertThat(rules(reports(save(asks, elsewhere, entry(request("t1", "r2", ""), answer))).get(2)))
        .containsExactly(Rule.RESUME_COVERS_EVERY_INTERRUPT);
  }

  @Test
  void aRefusedRequestIsJudgedAndTheRefusalReported() throws IOException {
    JsonObject bad = (JsonObject) request("t1", "r1", ",'tools':1");
    JsonObject response = JsonObject.EMPTY.with("status", 422).with("content", content("{}"));

    Report report = reports(save(entry(bad, content("")).with("response", response))).get(0);

    assertThat(report.findings()).hasSize(2);
    assertThat(report.toString()).contains("in the front end's request", "/tools", "status 422");
  }

  @Test
  void theNameThatAReportGivesAnExchangeIsASourceForEveryCommand() throws IOException {
    String second = sse(START, FINISH).replace("t1", "t2");
    Path file =
        save(entry(null, content(sse(START))), entry(request("t2", "r1", ""), content(second)));
    String name = reports(file).get(1).source();

    assertThat(name).isEqualTo(file + "#2");
    assertThat(Agui.run("convert", "--to", "sse", name).out()).isEqualTo(second);
    assertThat(Agui.run("repair", name).out()).isEqualTo(second);
    assertThat(Agui.run("check", name).out()).contains(name);
    assertThat(Agui.run("check", name).status()).isZero();
    assertThat(Agui.run("replay", name).status()).isZero();
    assertThat(Agui.run("view", name, "-o", "-").status()).isZero();
    assertThat(Checker.producer().check(Path.of(name)).events()).isEqualTo(2);
    Agui absent = Agui.run("serve", file + "#3");
    assertThat(absent.status()).isEqualTo(2);
    assertThat(absent.err()).contains("the file holds #1 to #2");
    Files.writeString(Path.of(name), sse(START));
    assertThat(Agui.run("check", name).status()).as("a file of that very name").isOne();
  }

  @Test
  void anInputFileMayHoldItsRequestInAnEnvelope() throws IOException {
    Path input =
        Files.writeString(
            folder.resolve("in.json"),
            lines("{'method':'agent/run','body':" + request("t1", "r1", ",'state':7") + "}"));

    assertThat(Recording.ofString(sse(START, FINISH)).withInput(input).replay().state())
        .hasToString("7");
  }

  private static List<Rule> errors(Report report) {
    return report.findings().stream()
        .filter(finding -> finding.severity() == Severity.ERROR)
        .map(Finding::rule)
        .toList();
  }

  private static JsonValue request(String thread, String run, String more) {
    return JsonValue.parse(
        lines(
            "{'threadId':'"
                + thread
                + "','runId':'"
                + run
                + "','protocolVersion':'1.0','messages':[]"
                + more
                + "}"));
  }

  private Path save(JsonObject... entries) throws IOException {
    return Files.writeString(folder.resolve("session.har"), har(entries).toString());
  }
}
