package dev.aguiwire.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.Recording;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ViewCommandTest {
  private static final String START =
      "{\"type\":\"RUN_STARTED\",\"threadId\":\"t\",\"runId\":\"r\"}\n";
  private static final String DATA = "id=\"recording\">";

  @TempDir Path folder;

  private Path file(String recording) throws IOException {
    return Files.writeString(folder.resolve("run.jsonl"), recording);
  }

  private static JsonValue dataIn(String page) {
    int start = page.indexOf(DATA) + DATA.length();
    return JsonValue.parse(page.substring(start, page.indexOf('<', start)));
  }

  private static JsonValue dataOf(Path recording) {
    return dataIn(Agui.run("view", recording.toString(), "-o", "-").out());
  }

  private static List<JsonValue> listAt(JsonValue data, String pointer) {
    return ((JsonArray) data.find(pointer).orElseThrow()).elements();
  }

  private static List<String> column(JsonValue data, String pointer, String member) {
    return listAt(data, pointer).stream()
        .map(row -> ((JsonObject) row).get(member))
        .map(cell -> cell instanceof JsonString text ? text.value() : String.valueOf(cell))
        .toList();
  }

  @Test
  void aConformingRecordingGivesAPageAndSaysNothing() throws IOException {
    Path page = folder.resolve("run.html");

    var result = Agui.run("view", file(ViewRecordings.turns(1)).toString(), "-o", page.toString());

    assertThat(result.status()).isZero();
    assertThat(result.out() + result.err()).isEmpty();
    assertThat(page)
        .content()
        .startsWith("<!DOCTYPE html>")
        .contains("default-src 'none'")
        .doesNotContain("://");
  }

  @Test
  void aFaultyRecordingStillGivesAPage() throws IOException {
    Path page = folder.resolve("run.html");

    var result = Agui.run("view", file(START).toString(), "-o", page.toString());

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("does not conform");
    assertThat(column(dataIn(Files.readString(page)), "/spans", "status"))
        .containsExactly("truncated");
  }

  @Test
  void theRecordingIsNeverOverwritten() throws IOException {
    Path recording = file(START);

    assertThat(Agui.run("view", recording.toString(), "-o", recording.toString()).status())
        .isEqualTo(2);
    assertThat(recording).hasContent(START);
  }

  @Test
  void standardInputGivesTheSameAsAFile() throws IOException {
    var piped = (JsonObject) dataIn(Agui.pipe(ViewRecordings.RUN, "view", "-", "-o", "-").out());
    var read = (JsonObject) dataOf(file(ViewRecordings.RUN));

    assertThat(piped.without("source")).isEqualTo(read.without("source"));
  }

  @Test
  void spansNestUnderTheirOwnersAndChunksBelongToTheirCall() throws IOException {
    assertThat(dataOf(file(ViewRecordings.RUN)).find("/spans"))
        .contains(
            JsonValue.parse(
                """
                [{"kind":"run","label":"r","owner":0,"depth":0,"first":0,"last":16,"millis":250},
                 {"kind":"step","label":"plan","owner":0,"depth":1,"first":1,"last":7},
                 {"kind":"tool","label":"search","owner":0,"depth":2,"first":5,"last":6},
                 {"kind":"subagent","label":"scout","owner":1,"depth":1,"first":8,"last":12}]
                """));
  }

  @Test
  void theTimelineGoesOnWhereAConsumerStops() throws IOException {
    JsonValue data =
        dataOf(
            file(
                START
                    + """
                    {"type": oops}
                    {"type":"STEP_STARTED","stepName":"left open"}
                    {"type":"RUN_ERROR","message":"No quota"}
                    """));

    assertThat(data.find("/rejection/event")).contains(JsonValue.parse("1"));
    assertThat(column(data, "/events", "text"))
        .containsExactly("null", "{\"type\": oops}", "null", "null");
    assertThat(column(data, "/spans", "status")).containsExactly("failed", "open");
  }

  @Test
  void everyFixtureInEveryFormGivesAPageWithTheCheckersVerdict() {
    assertThat(Recording.find(Path.of("conformance-fixtures")))
        .filteredOn(recording -> !recording.name().matches(".*(is-readable|within-limits).*"))
        .isNotEmpty()
        .allSatisfy(
            recording -> {
              var report = Checker.producer().check(recording);
              var result = Agui.run("view", recording.path().orElseThrow(), "-o", "-");

              assertThat(result.status()).as(result.err()).isEqualTo(report.conforms() ? 0 : 1);
              assertThat(listAt(dataIn(result.out()), "/events")).hasSize((int) report.events());
              assertThat(listAt(dataIn(result.out()), "/findings"))
                  .hasSameSizeAs(report.findings());
            });
  }

  @Test
  void aBrowsersExportShowsWhatTheUserSaidInEachTurn() {
    JsonValue data = dataOf(Shared.path("browser-exports/faulty-front-end.har"));

    assertThat(column(data, "/messages", "json"))
        .filteredOn(message -> message.contains("\"role\":\"user\""))
        .hasSizeGreaterThan(1);
  }

  @Test
  void whatIsNoRecordingGivesTheReasonAndNoPage() throws IOException {
    Path page = folder.resolve("run.html");

    var result = Agui.run("view", file("Bad gateway"), "-o", page);

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("not an AG-UI recording");
    assertThat(page).doesNotExist();
  }

  @Test
  void aRecordingPastALimitIsRefusedWithTheFlagThatRaisesIt() {
    var result = Agui.run("view", "conformance-fixtures/invalid/within-limits.sse", "-o", "-");

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("--max-depth");
    assertThat(result.out()).isEmpty();
  }

  @Test
  void markupInARecordingCannotLeaveTheDataBlock() throws IOException {
    assertThat(column(dataOf(file(ViewRecordings.markup())), "/spans", "label"))
        .containsOnly(ViewRecordings.MARKUP);
  }

  @Test
  void eventsAreNumberedAsTheCheckerNumbersThemInEveryRealRecording() {
    List<Recording> recordings = Recording.find(Shared.path("recordings"));

    assertThat(recordings)
        .hasSize(40)
        .allSatisfy(
            recording ->
                assertThat(listAt(dataOf(recording.path().orElseThrow()), "/events"))
                    .hasSize((int) Checker.producer().check(recording).events()));
  }
}
