package dev.aguiwire.conformance;

import static dev.aguiwire.conformance.Streams.FINISH;
import static dev.aguiwire.conformance.Streams.START;
import static dev.aguiwire.conformance.Streams.at;
import static dev.aguiwire.conformance.Streams.lines;
import static dev.aguiwire.conformance.Streams.run;
import static dev.aguiwire.conformance.Streams.sse;
import static dev.aguiwire.conformance.Streams.textAt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

class ReportWriterTest {
  private static final String HOSTILE =
      "\\u001b[2J\\u009b\\u202e\\n]]><b a=\\u0022&\\u0000\\ud800[x](y){0}";

  private final Report clean = check("clean.sse", sse(START, FINISH));
  private final Report faulty = check("dir/a b.sse", sse(START, Streams.finish("r2")));
  private final Report missing = Report.unreadable("gone.sse", "no such file");
  private final Report hostile =
      check(
          "\u001b]0;<x>\"\n.sse",
          run(
              "{'type':'STEP_FINISHED','stepName':'" + HOSTILE + "'}",
              "{'type':'RAW','event':'\u009b\u202e','" + HOSTILE + "':1}",
              "{'type':'" + HOSTILE + "'}",
              "{\u001b[31m"));

  @Test
  void textMarksThePlaceAndEndsWithASummary() {
    assertThat(write(ReportWriter.text(), faulty))
        .isEqualTo(
            """
            error[run-ids-agree]: RUN_FINISHED has the runId "r2", but the run started with "r1"
              --> dir/a b.sse:3 (event 1, at /runId)
             3 | {"type":"RUN_FINISHED","threadId":"t1","runId":"r2"}
               |                                        ^^^^^^^^^^^^
               = effect: a client carries on
               = fix: Keep the two ids from the start of the run and send them again at its end.
               = spec: https://docs.ag-ui.com/spec/1.0/basic/run-input

            dir/a b.sse: does not conform: 1 error in 2 events
            """);
    assertThat(write(ReportWriter.text(), clean, faulty))
        .startsWith("clean.sse: conforms: no findings in 2 events\n")
        .endsWith("\n1 of 2 recordings passed: 1 error in 4 events\n");
  }

  @Test
  void colourIsAllThatColourAdds() {
    String coloured = write(ReportWriter.text().withColor(true), faulty, clean);

    assertThat(coloured).contains("\u001b[1;31merror[run-ids-agree]");
    assertThat(coloured.replaceAll("\u001b\\[[\\d;]+m", ""))
        .isEqualTo(write(ReportWriter.text(), faulty, clean));
  }

  @Test
  void repeatsFoldIntoACount() {
    String[] events = new String[2000];
    Arrays.fill(events, "{'type':'RAW','event':1,'model':'x'}");

    assertThat(check("a", run(events)).toString())
        .containsOnlyOnce("error[")
        .contains("1,999 more like this, at lines 3, 4, 5, 6, 7, ...", "2,000 errors");
  }

  @Test
  void findingsThatAllDifferStillFoldOnceThereAreMany() {
    String[] events = new String[200];
    Arrays.setAll(events, i -> "{'type':'RAW','event':1,'" + "k".repeat(i + 1) + "':1}");

    assertThat(check("a", run(events)).toString().lines().filter(line -> line.startsWith("error[")))
        .hasSize(10);
  }

  @Test
  void anExcerptIsTheLineOfThePlaceCutToFit() {
    String padding = "東".repeat(500);
    Report wide =
        check(
            "a", run("{'type':'RAW','event':'" + padding + "','x':1,'source':'" + padding + "'}"));
    Report pretty =
        check(
            "a", lines("[" + START + ",", "{'type':'RAW',", "'event':1,", "'x':1},", FINISH + "]"));
    List<String> excerpt = wide.toString().lines().skip(2).limit(2).toList();

    assertThat(excerpt.get(0)).startsWith(" 2 | ...東").endsWith("東...").hasSizeLessThan(130);
    String before = excerpt.get(0).substring(0, excerpt.get(0).indexOf("\"x\""));
    long wideCharacters = before.chars().filter(c -> c == '東').count();
    assertThat(excerpt.get(1).indexOf('^')).isEqualTo(before.length() + wideCharacters);
    assertThat(pretty.toString()).contains("--> a:4 ", " 4 | \"x\":1}\n   | ^^^^^\n");
  }

  @Test
  void brokenJsonIsMarkedWhereItBreaks() {
    assertThat(check("a", run("{'type':'RAW','event':1,,'source':'x'}")).toString())
        .contains(
            " 2 | {\"type\":\"RAW\",\"event\":1,,\"source\":\"x\"}\n   | "
                + " ".repeat(24)
                + "^\n");
  }

  @Test
  void aProtobufEventIsQuotedAsJson() {
    Path file = Path.of("conformance-fixtures/invalid/proto-unknown-arm-dropped.pb");

    assertThat(Checker.producer().check(file).toString())
        .contains(" | {\"type\":\"PROTOBUF_FIELD_99\"}");
  }

  @Test
  void jsonLeavesOutWhatDoesNotApply() {
    JsonValue json = JsonValue.parse(write(ReportWriter.of("json"), faulty, missing));

    assertThat(at(json, "/recordings/0/conforms")).isEqualTo(JsonBoolean.FALSE);
    assertThat(at(json, "/recordings/0/findings/0").toString())
        .startsWith(
            "{\"rule\":\"run-ids-agree\",\"severity\":\"error\",\"layer\":\"sequence\","
                + "\"event\":1,\"line\":3,\"pointer\":\"/runId\",\"message\":");
    assertThat(at(json, "/recordings/1/incomplete")).isEqualTo(JsonBoolean.TRUE);
    assertThat(((JsonObject) at(json, "/recordings/1/findings/0")).members())
        .doesNotContainKeys("event", "line", "pointer");
  }

  @Test
  void junitHasACaseForEachRecordingAndTellsFailuresFromErrors() throws Exception {
    Element suites = xml(write(ReportWriter.junit(), clean, faulty, missing));

    assertThat(Stream.of("tests", "failures", "errors").map(suites::getAttribute))
        .containsExactly("3", "1", "1");
    assertThat(suites.getElementsByTagName("testcase").getLength()).isEqualTo(3);
    assertThat(suites.getElementsByTagName("failure").item(0).getTextContent())
        .isEqualTo(faulty.toString());
  }

  @Test
  void sarifTiesEachResultToItsRuleAndLine() {
    JsonValue run = at(JsonValue.parse(write(ReportWriter.sarif(), missing, faulty)), "/runs/0");
    JsonValue place = at(run, "/results/1/locations/0/physicalLocation");

    assertThat(textAt(run, "/tool/driver/rules/" + at(run, "/results/1/ruleIndex") + "/id"))
        .isEqualTo(textAt(run, "/results/1/ruleId"))
        .isEqualTo("run-ids-agree");
    assertThat(textAt(place, "/artifactLocation/uri")).isEqualTo("dir/a%20b.sse");
    assertThat(at(place, "/region/startLine")).isEqualTo(JsonNumber.of(3));
    assertThat(at(run, "/invocations/0/executionSuccessful")).isEqualTo(JsonBoolean.FALSE);
  }

  @Test
  void whatARecordingHoldsStaysTextInEveryFormat() throws Exception {
    assertThat(hostile.findings()).hasSize(4);
    for (String format : List.of("text", "json", "junit", "sarif")) {
      assertThat(write(ReportWriter.of(format), hostile).chars())
          .noneMatch(c -> (c != '\n' && Character.isISOControl(c)) || c == 0x202e || c == 0xd800);
    }
    assertThat(hostile.toString().lines()).noneMatch(line -> line.startsWith("]]>"));
    assertThat(hostile.findings().toString().chars()).noneMatch(Character::isISOControl);
    Element suites = xml(write(ReportWriter.junit(), hostile));
    assertThat(suites.getElementsByTagName("*").getLength()).isEqualTo(3);
    JsonValue sarif = JsonValue.parse(write(ReportWriter.sarif(), hostile));
    assertThat(textAt(sarif, "/runs/0/results/0/message/text")).contains("\\[x\\](y){{0}}");
  }

  @Test
  void aFileThatIsNoRecordingIsNotSaidToBreakTheProtocol() {
    assertThat(check("page", "<html>502 Bad Gateway</html>").toString())
        .endsWith("page: not checked: 1 error in 0 events");
  }

  private static Report check(String name, String text) {
    return Checker.producer().check(Recording.ofString(text).withName(name));
  }

  private static String write(ReportWriter writer, Report... reports) {
    StringBuilder out = new StringBuilder();
    try {
      writer.write(List.of(reports), out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString();
  }

  private static Element xml(String text) throws Exception {
    return DocumentBuilderFactory.newDefaultInstance()
        .newDocumentBuilder()
        .parse(new InputSource(new StringReader(text)))
        .getDocumentElement();
  }
}
