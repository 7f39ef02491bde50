package dev.aguiwire.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.conformance.internal.report.FindingJson;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventType;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.testing.SchemaValidator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Tests generated from conformance-fixtures, so that a new recording is a new test. */
class ConformanceFixturesTest {
  private static final Path FIXTURES = Path.of("conformance-fixtures");
  private static final Path VALID = FIXTURES.resolve("valid");

  /** The specification does not say how a consumer ends on these. */
  private static final Set<String> NO_ENDING =
      Set.of("within-limits", "recording-is-readable", "input-malformed-refused");

  @TestFactory
  Stream<DynamicNode> validRecordingsConformAndRoundTrip() {
    return ConformanceTests.in(VALID, Checker.producer().withFailingSeverity(Severity.INFO));
  }

  @TestFactory
  Stream<DynamicTest> everyRecordingGetsItsExpectedVerdictsAndFindings() {
    return each(
        FIXTURES, recording -> assertThat(verdicts(recording)).isEqualTo(expected(recording)));
  }

  @TestFactory
  Stream<DynamicTest> whatValidRecordingsEncodeToFitsTheCommittedSchema() throws IOException {
    JsonValue schema = JsonValue.parse(Files.readString(Path.of("schemas/1.0/2020-12.json")));
    SchemaValidator validator = new SchemaValidator((JsonObject) schema);
    AgUiJson json = AgUiJson.strict();
    return each(
        VALID,
        recording -> {
          List<String> faults = new ArrayList<>();
          recording
              .input()
              .ifPresent(
                  input ->
                      faults.addAll(
                          validator.faults("RunAgentInput", JsonValue.parse(json.encode(input)))));
          for (Event event : recording.isRequest() ? List.<Event>of() : recording.events()) {
            faults.addAll(validator.faults("Event", JsonValue.parse(json.encode(event))));
          }
          assertThat(faults).isEmpty();
        });
  }

  @Test
  void validRecordingsUseEveryEventType() {
    Stream<EventType> used =
        Recording.find(VALID).stream()
            .filter(recording -> !recording.isRequest())
            .flatMap(recording -> recording.events().stream().map(Event::type));

    assertThat(used.distinct()).hasSize(31).containsAll(EventType.known());
  }

  @Test
  void everyRuleThatAFileCanBreakHasAFixtureThatBreaksItAlone() {
    Set<Rule> covered = new HashSet<>();
    for (Recording recording : Recording.find(FIXTURES.resolve("invalid"))) {
      Rule.find(stem(recording))
          .ifPresent(
              rule -> {
                assertThat(Streams.rules(Checker.producer().check(recording)))
                    .containsExactly(rule);
                covered.add(rule);
              });
    }

    assertThat(covered)
        .containsAll(Rule.all().stream().filter(rule -> rule.failingExample() != null).toList())
        .contains(Rule.TEXT_IS_UTF8, Rule.WITHIN_LIMITS);
  }

  @Test
  void everyExpectedFileHasItsRecording() throws IOException {
    try (Stream<Path> files = Files.walk(FIXTURES)) {
      assertThat(files.filter(file -> file.toString().endsWith(".expected.json")))
          .hasSameSizeAs(Recording.find(FIXTURES));
    }
  }

  private static Stream<DynamicTest> each(Path folder, Consumer<Recording> test) {
    return Recording.find(folder).stream()
        .map(recording -> dynamicTest(recording.name(), () -> test.accept(recording)));
  }

  private static JsonValue verdicts(Recording recording) {
    Report report = Checker.producer().check(recording);
    List<JsonValue> findings = new ArrayList<>();
    for (Finding finding : report.findings()) {
      JsonObject json = FindingJson.of(finding);
      for (String extra :
          List.of(
              "layer",
              "eventType",
              "failsOfficialClient",
              "message",
              "failsConsumer",
              "mend",
              "specification")) {
        json = json.without(extra);
      }
      findings.add(json);
    }
    return ending(recording)
        .with("events", report.events())
        .with("producerConforms", report.conforms())
        .with("consumerAccepts", Checker.consumer().check(recording).conforms())
        .with("findings", JsonArray.of(findings));
  }

  private static JsonObject ending(Recording recording) {
    if (NO_ENDING.contains(stem(recording)) || recording.isRequest()) {
      return JsonObject.EMPTY;
    }
    Transcript end = recording.replay();
    return JsonObject.EMPTY
        .with("outcome", end.outcome().id())
        .with("messages", Unbinder.toJson(end.messages()))
        .with("state", end.state());
  }

  private static JsonValue expected(Recording recording) {
    Path file = recording.path().orElseThrow().resolveSibling(stem(recording) + ".expected.json");
    try {
      return JsonValue.parse(Files.readString(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String stem(Recording recording) {
    String name = recording.path().orElseThrow().getFileName().toString();
    return name.substring(0, name.lastIndexOf('.'));
  }
}
