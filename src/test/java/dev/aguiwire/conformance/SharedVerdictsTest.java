package dev.aguiwire.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Layer;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The checker against the field cases and the recordings of real producers. */
class SharedVerdictsTest {
  @TestFactory
  Stream<DynamicTest> everyFieldCaseGetsItsVerdicts() {
    List<JsonValue> cases = ((JsonArray) Shared.json("field-cases/cases.json")).elements();
    assertThat(cases).hasSize(55);
    return cases.stream()
        .map(json -> dynamicTest(Streams.textAt(json, "/file"), () -> check(json)));
  }

  private static void check(JsonValue expected) {
    Path file = Shared.path("field-cases/" + Streams.textAt(expected, "/file"));
    Report report = Checker.producer().check(file);
    JsonValue offending =
        report.findings().stream()
            .filter(finding -> finding.severity() == Severity.ERROR && finding.event() != null)
            .map(finding -> JsonValue.from(finding.event()))
            .findFirst()
            .orElse(JsonNull.INSTANCE);

    assertThat(List.of(JsonBoolean.of(report.conforms()), accepts(file), offending))
        .as(report.toString())
        .containsExactly(
            Streams.at(expected, "/producerConforms"),
            Streams.at(expected, "/consumerAccepts"),
            Streams.at(expected, "/offendingEvent"));
  }

  @TestFactory
  Stream<DynamicTest> aConsumerGetsThroughTheRecordingsThatTheReferenceClientDoes() {
    List<Recording> recordings = Recording.find(Shared.path("recordings"));
    assertThat(recordings).hasSize(40);
    return recordings.stream()
        .map(recording -> dynamicTest(recording.name(), () -> compare(recording)));
  }

  private static void compare(Recording recording) throws IOException {
    Path file = recording.path().orElseThrow();
    String name = file.getFileName().toString().replaceAll("\\.\\w+$", ".expected.json");
    JsonValue expected = JsonValue.parse(Files.readString(file.resolveSibling(name)));
    Report report = Checker.producer().check(recording);
    // The reference client takes a truncated run for a success, which the specification forbids.
    boolean truncated = Streams.rules(report).contains(Rule.RUN_ENDS_WITH_TERMINAL_EVENT);

    assertThat(accepts(file))
        .as(report.toString())
        .isEqualTo(truncated ? JsonBoolean.FALSE : Streams.at(expected, "/accepted"));
    assertThat(JsonValue.from(report.events())).isEqualTo(Streams.at(expected, "/events"));
    if (Streams.at(expected, "/schemaValid").equals(JsonBoolean.FALSE)) {
      assertThat(report.findings())
          .anyMatch(f -> f.rule().layer() == Layer.SHAPE && f.severity() == Severity.ERROR);
    }
  }

  private static JsonValue accepts(Path file) {
    return JsonBoolean.of(Checker.consumer().check(file).conforms());
  }
}
