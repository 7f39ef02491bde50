package dev.aguiwire.conformance;

import static dev.aguiwire.conformance.Streams.FINISH;
import static dev.aguiwire.conformance.Streams.START;
import static dev.aguiwire.conformance.Streams.findings;
import static dev.aguiwire.conformance.Streams.lines;
import static dev.aguiwire.conformance.Streams.rules;
import static dev.aguiwire.conformance.Streams.run;
import static dev.aguiwire.conformance.Streams.sse;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.event.Event;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.PipelineSession;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.TranscriptListener;
import dev.aguiwire.testing.LegalRuns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** One fault gives one finding: every valid fixture is damaged in each of its events in turn. */
class RecoveryTest {
  private static final Path VALID = Path.of("conformance-fixtures/valid");

  private static final TranscriptListener QUIET =
      new TranscriptListener() {
        @Override
        public void onWarning(Finding finding) {}
      };

  private interface Damage {
    /** The texts that stand in for the event, one list for each way to damage it. */
    List<List<String>> of(JsonObject event);
  }

  @Test
  void anEventThatIsNotJsonGivesOneFinding() {
    assertFindings(1, event -> List.of(List.of(event.toString().replaceFirst(":", "="))));
  }

  @Test
  void aMisspeltTypeGivesOneFinding() {
    assertOneMisspelling(
        event -> {
          String type = Streams.textAt(event, "/type").toLowerCase(Locale.ROOT);
          return List.of(List.of(event.with("type", type).toString()));
        });
  }

  @Test
  void aFieldOfTheWrongTypeGivesOneFinding() {
    assertFindings(1, event -> eachField(event, name -> event.with(name, wrong(event.get(name)))));
  }

  @Test
  void aFieldInSnakeCaseGivesOneFinding() {
    assertOneMisspelling(
        event ->
            eachField(event, name -> event.without(name).with(snakeCase(name), event.get(name))));
  }

  @Test
  void aMisspeltFieldGivesOneFinding() {
    assertOneMisspelling(
        event -> eachField(event, name -> event.without(name).with(name + "x", event.get(name))));
  }

  @Test
  void theFailureThatAMisspellingCausesStaysWhereTheVerdictNeedsIt() {
    String text =
        run("{'type':'STEP_STRATED','stepName':'a'}", "{'type':'STEP_FINISHED','stepName':'a'}");

    assertThat(findings(text))
        .singleElement()
        .extracting(Finding::message)
        .asString()
        .endsWith("did you mean \"STEP_STARTED\"? A client drops it, and so fails at event 2");
    assertThat(rules(Checker.consumer().checkText(text)))
        .containsExactly(Rule.EMIT_KNOWN_EVENT_TYPES, Rule.STEP_FINISH_NEEDS_OPEN_STEP);
    assertThat(rules(Checker.producer().withoutRule(Rule.EMIT_KNOWN_EVENT_TYPES).checkText(text)))
        .containsExactly(Rule.STEP_FINISH_NEEDS_OPEN_STEP);
  }

  @Test
  void aMisspellingExcusesNothingAboutAnotherItem() {
    String text =
        run("{'type':'STEP_STRATED','stepName':'a'}", "{'type':'STEP_FINISHED','stepName':'b'}");

    assertThat(rules(text))
        .containsExactly(Rule.EMIT_KNOWN_EVENT_TYPES, Rule.STEP_FINISH_NEEDS_OPEN_STEP);
  }

  @Test
  void aMisspeltFieldOfARequestGivesOneFinding() {
    assertThat(rules(lines("{'threadId':'t','runId':'r','messages':[],'protocol_version':'1.0'}")))
        .containsExactly(Rule.OUTGOING_INPUT_ENFORCED);
  }

  @Test
  void anUnreadableEventExcusesNoItemThatOpensAfterItAndNothingInALaterRun() {
    String start = "{'type':'STEP_STARTED','stepName':'a'}";
    String finish = "{'type':'STEP_FINISHED','stepName':'a'}";

    assertThat(rules(sse(START, "{oops", start, FINISH)))
        .containsExactly(Rule.SSE_ONE_EVENT_PER_FRAME, Rule.STEP_CLOSED_BEFORE_FINISH);
    assertThat(
            rules(sse(START, "{oops", FINISH, Streams.start("r2"), finish, Streams.finish("r2"))))
        .containsExactly(Rule.SSE_ONE_EVENT_PER_FRAME, Rule.STEP_FINISH_NEEDS_OPEN_STEP);
  }

  @Test
  void aDroppedEventGivesAtMostOneError() {
    assertErrors(event -> List.of(List.of()));
  }

  @Test
  void aDoubledEventGivesAtMostOneError() {
    assertErrors(event -> List.of(List.of(event.toString(), event.toString())));
  }

  @Test
  void aStreamCutAtAnyByteGivesOneFinding() throws IOException {
    String whole = Files.readString(VALID.resolve("reasoning.sse")).stripTrailing();
    for (int end = whole.indexOf('\n'); end < whole.length(); end++) {
      assertThat(rules(whole.substring(0, end)))
          .as(whole.substring(0, end))
          .containsExactly(Rule.RUN_ENDS_WITH_TERMINAL_EVENT);
    }
  }

  @Test
  void aMissingBlankLineGivesOneFindingAndBothEventsCount() {
    String text = sse(START, "{'type':'STEP_STARTED','stepName':'a'}").replaceFirst("\n\n", "\n");

    Report report =
        Checker.producer().checkText(text + sse("{'type':'STEP_FINISHED','stepName':'a'}", FINISH));

    assertThat(rules(report)).containsExactly(Rule.SSE_ONE_EVENT_PER_FRAME);
    assertThat(report.events()).isEqualTo(4);
  }

  @Test
  void aFrameWithNoDataIsNoEventAndExcusesNothing() {
    Report report = Checker.producer().checkText(sse(START) + "data:\n\n");

    assertThat(rules(report))
        .containsExactly(Rule.SSE_ONE_EVENT_PER_FRAME, Rule.RUN_ENDS_WITH_TERMINAL_EVENT);
    assertThat(report.events()).isEqualTo(1);
  }

  @Test
  void aSkippedPatchExplainsLaterFailuresOnlyInWhatItTouchedAndUntilASnapshot() {
    String snapshot = "{'type':'STATE_SNAPSHOT','snapshot':{}}";
    String replace = "{'type':'STATE_DELTA','delta':[{'op':'replace','path':'%s','value':{}}]}";
    String text =
        run(
            snapshot,
            replace.formatted("/cart"),
            replace.formatted("/cart/total"),
            replace.formatted("/user"),
            snapshot,
            replace.formatted("/cart"));

    assertThat(findings(text)).extracting(Finding::event).containsExactly(2L, 4L, 6L);
  }

  @Test
  void aConsumersCheckFailsExactlyWhereThePipelineDoesAndTheProducersCheckSaysSo() {
    Random random = new Random(11);
    int rejected = 0;
    for (long seed = 0; seed < 400; seed++) {
      List<Event> events = new ArrayList<>(LegalRuns.of(seed));
      Event moved = events.remove(random.nextInt(events.size()));
      for (int copies = random.nextInt(3); copies > 0; copies--) {
        events.add(random.nextInt(events.size() + 1), moved);
      }
      PipelineSession session = Pipeline.standard().open(QUIET);
      events.forEach(session::accept);
      Transcript transcript = session.finish();
      Optional<Finding> rejection = transcript.rejection();
      boolean fails = rejection.isPresent() || transcript.outcome().equals(RunOutcome.TRUNCATED);
      Optional<Finding> first =
          Checker.producer().check(events).findings().stream()
              .filter(Finding::failsConsumer)
              .findFirst();

      assertThat(Checker.consumer().check(events).conforms()).as("seed %d", seed).isEqualTo(!fails);
      assertThat(first.isPresent()).as("seed %d", seed).isEqualTo(fails);
      assertThat(first.map(Finding::event))
          .as("seed %d", seed)
          .isEqualTo(rejection.map(Finding::event));
      rejected += fails ? 1 : 0;
    }
    assertThat(rejected).isBetween(100, 390);
  }

  @Test
  void randomDamageNeverMakesTheCheckerOrAReportThrow() throws IOException {
    Random random = new Random(7);
    byte[] alphabet = "{}[]\",:\\\n\r0-9e.nul/~ \0ÿ".getBytes(UTF_8);
    List<Report> reports = new ArrayList<>();
    for (Recording recording : Recording.find(VALID)) {
      byte[] whole = Files.readAllBytes(recording.path().orElseThrow());
      for (int round = 0; round < 40; round++) {
        byte[] bytes = whole.clone();
        for (int hits = 1 + random.nextInt(4); hits > 0; hits--) {
          bytes[random.nextInt(bytes.length)] = alphabet[random.nextInt(alphabet.length)];
        }
        reports.add(Checker.producer().check(Recording.ofBytes("damaged", bytes)));
      }
    }
    StringBuilder text = new StringBuilder();
    ReportWriter.text().write(reports, text);

    assertThat(reports.stream().filter(report -> !report.conforms())).hasSizeGreaterThan(400);
    assertThat(text.chars()).noneMatch(c -> c != '\n' && Character.isISOControl(c));
  }

  private static void assertFindings(int count, Damage damage) {
    assertEach(damage, (report, consumer) -> report.findings().size() == count);
  }

  /** The one finding also has to say rightly whether a client fails. */
  private static void assertOneMisspelling(Damage damage) {
    assertEach(
        damage,
        (producer, consumer) ->
            producer.findings().size() <= 1
                && consumer.get().count(Severity.ERROR)
                    == producer.findings().stream().filter(Finding::failsConsumer).count());
  }

  private static void assertErrors(Damage damage) {
    assertEach(damage, (report, consumer) -> report.count(Severity.ERROR) <= 1);
  }

  private static void assertEach(Damage damage, BiPredicate<Report, Supplier<Report>> expected) {
    List<String> cascades = new ArrayList<>();
    int tried = 0;
    for (Recording recording : Recording.find(VALID)) {
      if (recording.isRequest()) {
        continue;
      }
      Checker checker =
          recording.input().map(Checker.producer()::withInput).orElse(Checker.producer());
      Checker consumer =
          recording.input().map(Checker.consumer()::withInput).orElse(Checker.consumer());
      List<String> events = recording.events().stream().map(AgUiJson.strict()::encode).toList();
      for (int i = 0; i < events.size(); i++) {
        for (List<String> standIns : damage.of((JsonObject) JsonValue.parse(events.get(i)))) {
          List<String> damaged = new ArrayList<>(events);
          damaged.remove(i);
          damaged.addAll(i, standIns);
          String text =
              damaged.stream().map(json -> "data: " + json + "\n\n").collect(Collectors.joining());
          Report report = checker.checkText(text);
          tried++;
          if (!expected.test(report, () -> consumer.checkText(text))) {
            cascades.add(recording + " #" + i + " " + report.findings());
          }
        }
      }
    }
    assertThat(tried).isGreaterThan(100);
    assertThat(String.join("\n", cascades)).isEmpty();
  }

  private static List<List<String>> eachField(
      JsonObject event, Function<String, JsonObject> change) {
    Set<String> anyJson = Set.of("type", "event", "value", "snapshot", "result");
    return event.members().keySet().stream()
        .filter(name -> !anyJson.contains(name))
        .map(name -> List.of(change.apply(name).toString()))
        .toList();
  }

  private static JsonValue wrong(JsonValue value) {
    return value instanceof JsonNumber ? JsonString.of("7") : JsonNumber.of(7);
  }

  private static String snakeCase(String name) {
    return name.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
  }
}
