package dev.aguiwire.conformance;

import static dev.aguiwire.conformance.Streams.at;
import static dev.aguiwire.conformance.Streams.textAt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Message;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.testing.Shared;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every verdict of the second set of field cases. Its README says what each key means. */
class SecondFieldCasesTest {
  /** The one file that may be either read or refused, and is refused. */
  private static final String REFUSED = "cassette.yaml";

  @TestFactory
  Stream<DynamicTest> everyCaseGetsItsVerdicts() {
    List<JsonValue> cases = ((JsonArray) Shared.json("field-cases-2/cases.json")).elements();
    assertThat(cases).hasSize(41);
    return cases.stream()
        .map(json -> dynamicTest(textAt(json, "/file"), () -> check((JsonObject) json)));
  }

  private static void check(JsonObject expected) throws IOException {
    String name = textAt(expected, "/file");
    Recording recording = Recording.of(Shared.path("field-cases-2/" + name));
    Report report = Checker.producer().check(recording);
    if (name.equals(REFUSED) || JsonBoolean.FALSE.equals(expected.get("readable"))) {
      assertThat(Streams.rules(report)).containsExactly(Rule.RECORDING_IS_READABLE);
      assertThat(says(report.findings().get(0).message(), at(expected, "/refusalSays")))
          .as(report.toString())
          .isTrue();
      return;
    }
    assertThat(Streams.rules(report))
        .as(report.toString())
        .doesNotContain(Rule.RECORDING_IS_READABLE);
    for (Map.Entry<String, JsonValue> verdict : expected.members().entrySet()) {
      assertThat(holds(verdict.getKey(), verdict.getValue(), recording, report))
          .as("%s in%n%s", verdict, report)
          .isTrue();
    }
  }

  private static boolean holds(String key, JsonValue value, Recording recording, Report report)
      throws IOException {
    List<Finding> findings = report.findings();
    return switch (key) {
      case "file", "trap", "shows", "expect", "readable", "refusalSays", "officialClientAccepts" ->
          true;
      case "kind" -> is(value, "input") == recording.isRequest();
      case "events" -> is(value, report.events());
      case "errors" -> is(value, report.count(Severity.ERROR));
      case "producerConforms" -> is(value, report.conforms());
      case "consumerAccepts" -> is(value, Checker.consumer().check(recording).conforms());
      case "offendingEvent" ->
          value.equals(
              findings.stream()
                  .filter(
                      finding -> finding.severity() == Severity.ERROR && finding.event() != null)
                  .map(finding -> JsonValue.from(finding.event()))
                  .findFirst()
                  .orElse(JsonNull.INSTANCE));
      case "text" ->
          texts(recording).entrySet().containsAll(((JsonObject) value).members().entrySet());
      case "state" -> value.equals(recording.replay().state());
      case "finding" -> findings.stream().anyMatch(finding -> matches(finding, (JsonObject) value));
      case "silent" -> findings.stream().noneMatch(finding -> reaches(finding, value));
      case "neverSays" -> findings.stream().noneMatch(finding -> says(finding.message(), value));
      case "explanationSays" -> says(report.toString().replaceAll("\\s+", " "), value);
      case "acceptedAfterRepair" ->
          is(value, Checker.consumer().check(repaired(recording)).conforms());
      default -> throw new AssertionError("an unknown verdict: " + key);
    };
  }

  private static boolean matches(Finding finding, JsonObject wanted) {
    return reaches(finding, at(wanted, "/severity"))
        && says(finding.message(), at(wanted, "/mentions"))
        && (!wanted.has("events") || lists(wanted.get("events"), finding.event()))
        && (!wanted.has("besides") || !lists(wanted.get("besides"), finding.rule().id()));
  }

  private static Map<String, JsonValue> texts(Recording recording) {
    Map<String, JsonValue> texts = new HashMap<>();
    for (Message message : recording.replay().messages()) {
      texts.put(
          message.id().value(),
          Unbinder.toJson(message).find("/content").orElse(JsonNull.INSTANCE));
    }
    return texts;
  }

  private static Recording repaired(Recording recording) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Repairer.all().repair(recording, out, change -> {});
    return Recording.ofBytes("repaired", out.toByteArray());
  }

  private static boolean reaches(Finding finding, JsonValue severity) {
    return finding.severity().isAtLeast(Severity.of(((JsonString) severity).value()));
  }

  private static boolean says(String text, JsonValue words) {
    String lower = text.toLowerCase(Locale.ROOT);
    return ((JsonArray) words)
        .elements().stream()
            .anyMatch(word -> lower.contains(((JsonString) word).value().toLowerCase(Locale.ROOT)));
  }

  private static boolean lists(JsonValue list, Object item) {
    return item != null && ((JsonArray) list).elements().contains(JsonValue.from(item));
  }

  private static boolean is(JsonValue value, Object actual) {
    return value.equals(JsonValue.from(actual));
  }
}
