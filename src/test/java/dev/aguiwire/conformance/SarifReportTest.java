package dev.aguiwire.conformance;

import static dev.aguiwire.conformance.Streams.at;
import static dev.aguiwire.conformance.Streams.textAt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * The report on every invalid fixture, against what SARIF 2.1.0 and GitHub's code scanning ask for.
 * SARIF's objects are closed, so each is held to an exact set of members that it defines.
 */
class SarifReportTest {
  private static JsonValue log;

  @BeforeAll
  static void write() throws IOException {
    List<Report> reports = new ArrayList<>();
    for (Recording recording : Recording.find(Path.of("conformance-fixtures/invalid"))) {
      reports.add(Checker.producer().check(recording));
    }
    reports.add(Report.unreadable("c:dir/gone #1?.sse", "no such file"));
    String unknown = "{'type':'RAW','event':1,'x':1}";
    reports.add(
        Checker.producer()
            .withLimits(Limits.defaults().withMaxFindings(1))
            .checkText(Streams.run(unknown, unknown)));
    log = sarif(reports);
  }

  @Test
  void theLogHasOneRunOfANamedTool() {
    assertMembers(log, "$schema", "version", "runs");
    assertThat(textAt(log, "/version")).isEqualTo("2.1.0");
    assertThat(URI.create(textAt(log, "/$schema")).isAbsolute()).isTrue();
    assertThat(list(log, "/runs")).hasSize(1);
    assertMembers(at(log, "/runs/0"), "tool", "invocations", "results");
    assertMembers(at(log, "/runs/0/tool"), "driver");
    assertMembers(at(log, "/runs/0/tool/driver"), "name", "rules");
    assertThat(textAt(log, "/runs/0/tool/driver/name")).isEqualTo("agui");
  }

  @Test
  void theInvocationSaysWhatWasLeftOut() {
    JsonValue invocation = at(log, "/runs/0/invocations/0");

    assertMembers(invocation, "executionSuccessful", "toolExecutionNotifications");
    assertThat(at(invocation, "/executionSuccessful")).isEqualTo(JsonBoolean.FALSE);
    assertMembers(at(invocation, "/toolExecutionNotifications/0"), "message");
    assertMessage(at(invocation, "/toolExecutionNotifications/0/message"));
  }

  @Test
  void eachRuleIsDescribedOnceWithTheTextsThatGitHubShows() {
    List<JsonValue> rules = list(log, "/runs/0/tool/driver/rules");

    assertThat(rules)
        .hasSizeGreaterThan(80)
        .map(rule -> textAt(rule, "/id"))
        .doesNotHaveDuplicates();
    for (JsonValue rule : rules) {
      assertMembers(
          rule,
          "id",
          "shortDescription",
          "fullDescription",
          "help",
          "helpUri",
          "defaultConfiguration");
      assertMessage(at(rule, "/shortDescription"));
      assertMessage(at(rule, "/fullDescription"));
      assertMessage(at(rule, "/help"));
      assertThat(URI.create(textAt(rule, "/helpUri")).getScheme()).isEqualTo("https");
      assertMembers(at(rule, "/defaultConfiguration"), "level");
      assertThat(textAt(rule, "/defaultConfiguration/level")).isIn("error", "warning", "note");
    }
  }

  @Test
  void eachResultHasItsRuleAMessageAndALineOfARelativePath() {
    List<JsonValue> results = list(log, "/runs/0/results");

    assertThat(results.stream().map(result -> textAt(result, "/level")).distinct())
        .containsExactlyInAnyOrder("error", "warning", "note");
    for (JsonValue result : results) {
      assertMembers(
          result,
          "ruleId",
          "ruleIndex",
          "level",
          "message",
          "locations",
          "properties",
          "partialFingerprints");
      assertThat(textAt(log, "/runs/0/tool/driver/rules/" + at(result, "/ruleIndex") + "/id"))
          .isEqualTo(textAt(result, "/ruleId"));
      assertMessage(at(result, "/message"));
      assertThat(at(result, "/properties")).isInstanceOf(JsonObject.class);
      assertThat(list(result, "/locations")).hasSize(1);
      assertMembers(at(result, "/locations/0"), "physicalLocation");
      JsonValue place = at(result, "/locations/0/physicalLocation");
      assertMembers(place, "artifactLocation", "region");
      assertMembers(at(place, "/artifactLocation"), "uri");
      String uri = textAt(place, "/artifactLocation/uri");
      assertThat(URI.create(uri).getRawPath()).isEqualTo(uri).doesNotStartWith("/");
      assertMembers(at(place, "/region"), "startLine");
      assertThat(at(place, "/region/startLine").toString()).matches("[1-9]\\d*");
    }
  }

  @Test
  void aCleanCheckHasAnEmptyListOfResultsWhichClosesOldAlerts() throws IOException {
    Report clean = Checker.producer().checkText(Streams.lines(Streams.START, Streams.FINISH));

    assertThat(list(sarif(List.of(clean)), "/runs/0/results")).isEmpty();
  }

  @Test
  void aUrlOrAnExchangeIsLocatedByAPath() throws IOException {
    JsonValue located =
        sarif(
            List.of(
                Report.unreadable(
                    "https://ann:secret@example.com:8443/v1/agent?key=secret", "gone"),
                Report.unreadable("captures/page.har#2", "gone")));

    assertThat(list(located, "/runs/0/results"))
        .map(result -> textAt(result, "/locations/0/physicalLocation/artifactLocation/uri"))
        .containsExactly("example.com%3A8443/v1/agent", "captures/page.har");
  }

  @Test
  void eachResultHasAFingerprintOfItsOwnThatSurvivesANewRecording() throws IOException {
    String before = "{'type':'TEXT_MESSAGE_END','messageId':'m1'}";
    String after = before.replace("m1", "other");
    String padding = "{'type':'RAW','event':1}";

    assertThat(fingerprints(log)).doesNotHaveDuplicates();
    assertThat(fingerprints(sarif(List.of(Checker.producer().checkText(Streams.run(before))))))
        .hasSize(1)
        .isEqualTo(
            fingerprints(
                sarif(List.of(Checker.producer().checkText(Streams.run(padding, after))))));
  }

  private static List<String> fingerprints(JsonValue sarif) {
    return list(sarif, "/runs/0/results").stream()
        .map(result -> textAt(result, "/partialFingerprints/primaryLocationLineHash"))
        .toList();
  }

  private static JsonValue sarif(List<Report> reports) throws IOException {
    StringBuilder out = new StringBuilder();
    ReportWriter.sarif().write(reports, out);
    return JsonValue.parse(out.toString());
  }

  /**
   * A lone brace would be a placeholder, and GitHub takes descriptions of up to 1024 characters.
   */
  private static void assertMessage(JsonValue message) {
    assertMembers(message, "text");
    String text = textAt(message, "/text");
    assertThat(text).hasSizeBetween(1, 1024);
    assertThat(text.replace("{{", "").replace("}}", "")).doesNotContain("{", "}");
  }

  private static void assertMembers(JsonValue object, String... names) {
    assertThat(((JsonObject) object).members()).containsOnlyKeys(names);
  }

  private static List<JsonValue> list(JsonValue json, String pointer) {
    return ((JsonArray) at(json, pointer)).elements();
  }
}
