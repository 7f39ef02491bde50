package dev.aguiwire.stream;

import static dev.aguiwire.stream.Streams.elements;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.Role;
import dev.aguiwire.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The protocol's own conformance streams, run as their README says. */
class OfficialStreamsTest {
  /** The files give the reference client's wording; the rule says the same of ours. */
  private static final Map<String, Rule> REJECTIONS =
      Map.ofEntries(
          entry("chunk-conflicting-role-fatal", Rule.CHUNK_REPEAT_AGREES),
          entry("chunk-conflicting-tool-name-fatal", Rule.CHUNK_REPEAT_AGREES),
          entry("content-without-start-fatal", Rule.TEXT_CONTENT_NEEDS_OPEN_MESSAGE),
          entry("custom-closes-chunk-stream-fatal", Rule.TEXT_CHUNK_FIRST_NEEDS_ID),
          entry("event-after-run-finished-fatal", Rule.NOTHING_AFTER_RUN_FINISHED),
          entry("first-chunk-missing-id-fatal", Rule.TEXT_CHUNK_FIRST_NEEDS_ID),
          entry("first-event-not-run-started-fatal", Rule.STREAM_OPENS_WITH_RUN_EVENT),
          entry("first-tool-chunk-missing-name-fatal", Rule.TOOL_CHUNK_FIRST_NEEDS_ID_AND_NAME),
          entry("malformed-known-field-fatal", Rule.MALFORMED_VALUE_FATAL),
          entry("nested-run-started-fatal", Rule.RUN_START_NOT_NESTED),
          entry("open-message-at-run-finished-fatal", Rule.TEXT_CLOSED_BEFORE_FINISH),
          entry("reasoning-discipline-verified", Rule.REASONING_CONTENT_NEEDS_OPEN_MESSAGE),
          entry("reasoning-message-wrong-role-fatal", Rule.MALFORMED_VALUE_FATAL),
          entry("run-finished-with-active-subagent-fatal", Rule.SUBAGENT_CLOSED_BEFORE_FINISH),
          entry("step-finished-without-start-fatal", Rule.STEP_FINISH_NEEDS_OPEN_STEP),
          entry("subagent-attribution-mismatch-fatal", Rule.CONTINUATION_OWNER_AGREES),
          entry("subagent-finished-unstarted-fatal", Rule.SUBAGENT_CLOSE_NEEDS_ACTIVE),
          entry("subagent-started-missing-name-fatal", Rule.MALFORMED_VALUE_FATAL),
          entry("unknown-outcome-array-fatal", Rule.MALFORMED_VALUE_FATAL));

  private static final Map<String, Rule> WARNINGS =
      Map.of(
          "cannot interpret", Rule.VERSION_FORMAT,
          "Failed to apply state patch", Rule.STATE_DELTA_BASELINE,
          "DROPS non-text parts", Rule.LOSSY_TRANSLATION_WARNS,
          "dropping SUBAGENT_STARTED", Rule.LOSSY_TRANSLATION_WARNS);

  private record Observed(
      String name,
      JsonValue request,
      Streams.Recorder delivered,
      List<Finding> warnings,
      Transcript transcript) {}

  @TestFactory
  Stream<DynamicTest> everyStreamEndsAsItsFileExpects() throws IOException {
    List<String> names;
    try (Stream<Path> files = Files.list(Shared.path("official/streams"))) {
      names =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.endsWith(".json"))
              .map(name -> name.replace(".json", ""))
              .sorted()
              .toList();
    }
    assertThat(names).hasSize(72);
    return names.stream()
        .filter(name -> !name.equals("unknown-enum-value-role-fatal"))
        .map(
            name ->
                dynamicTest(
                    name,
                    () -> {
                      Observed observed = observe(name);
                      ((JsonObject) file(name).get("expect"))
                          .forEach((key, value) -> check(key, value, observed));
                    }));
  }

  @Test
  void anUnknownRoleIsStrippedAsTheSpecificationAsks() {
    Observed observed = observe("unknown-enum-value-role-fatal");

    assertThat(observed.transcript().outcome()).isEqualTo(RunOutcome.SUCCESS);
    assertThat(observed.warnings()).extracting(Finding::pointer).containsExactly("/role");
    assertThat(observed.transcript().messages())
        .extracting(Message::role)
        .containsExactly(Role.ASSISTANT);
  }

  @Test
  void aTruncatedRunIsNoSuccessAsTheSpecificationAsks() {
    assertThat(observe("truncated-run-reported-as-completed").transcript().outcome())
        .isEqualTo(RunOutcome.TRUNCATED);
  }

  private static JsonObject file(String name) {
    return (JsonObject) Shared.json("official/streams/" + name + ".json");
  }

  private static Observed observe(String name) {
    JsonObject file = file(name);
    Peer peer =
        file.find("/client/maxProtocolVersion")
            .map(version -> Peer.ofSdkVersion(text(version)))
            .orElse(Peer.CURRENT);
    Pipeline pipeline = Pipeline.standard().withPeer(peer);
    List<Message> held =
        elements(file, "/input/messages").stream()
            .map(message -> AgUiJson.tolerant().decode(message, Message.class))
            .toList();
    Transcript start = Transcript.of(held, JsonObject.EMPTY).withThreadId(ThreadId.of("thread"));
    List<Finding> warnings = new ArrayList<>();
    RunAgentInput request = pipeline.prepare(start.nextInput(RunId.of("run")), warnings::add);
    Streams.Recorder delivered = new Streams.Recorder();
    Transcript transcript =
        Streams.consume(pipeline.open(start, delivered), elements(file, "/stream"));
    warnings.addAll(transcript.warnings());
    return new Observed(name, Unbinder.toJson(request), delivered, warnings, transcript);
  }

  private static void check(String key, JsonValue expected, Observed observed) {
    Transcript transcript = observed.transcript();
    JsonValue events = Unbinder.toJson(observed.delivered().events);
    switch (key) {
      case "outcome" ->
          assertThat(transcript.rejection().isPresent() ? "failed" : "completed")
              .as("%s", transcript)
              .isEqualTo(text(expected));
      case "errorContains" ->
          assertThat(transcript.rejection().orElseThrow().rule())
              .isEqualTo(REJECTIONS.get(observed.name()));
      case "runError" ->
          assertThat(
                  transcript.runs().stream()
                      .map(RunSummary::error)
                      .filter(Objects::nonNull)
                      .toList())
              .last()
              .satisfies(error -> assertThat(error.message()).contains(text(expected)));
      case "eventTypes" -> assertThat(observed.delivered().types()).isEqualTo(texts(expected));
      case "eventTypesAbsent" ->
          assertThat(observed.delivered().types()).noneMatch(texts(expected)::contains);
      case "eventPaths" ->
          ((JsonObject) expected)
              .forEach((path, value) -> assertThat(at(events, path)).as(path).contains(value));
      case "eventAbsentPaths" ->
          texts(expected).forEach(path -> assertThat(at(events, path)).as(path).isEmpty());
      case "warnings" ->
          texts(expected)
              .forEach(
                  piece ->
                      assertThat(observed.warnings())
                          .as(piece)
                          .anyMatch(
                              warning ->
                                  warning.toString().contains(piece)
                                      || warning.rule().equals(WARNINGS.get(piece))));
      case "noWarnings" ->
          assertThat(observed.warnings()).noneMatch(warning -> expected.equals(JsonBoolean.TRUE));
      case "messageCount" ->
          assertThat(JsonNumber.of(transcript.messages().size())).isEqualTo(expected);
      case "messages" -> assertSubset(expected, Unbinder.toJson(transcript.messages()));
      case "state" -> assertSubset(expected, transcript.state());
      case "request" -> assertSubset(expected, observed.request());
      case "requestAbsentPaths" ->
          texts(expected)
              .forEach(path -> assertThat(at(observed.request(), path)).as(path).isEmpty());
      default -> throw new AssertionError("unknown expectation " + key);
    }
  }

  private static void assertSubset(JsonValue expected, JsonValue actual) {
    if (expected instanceof JsonObject members && actual instanceof JsonObject object) {
      members.forEach((name, value) -> assertSubset(value, object.get(name)));
    } else if (expected instanceof JsonArray list
        && actual instanceof JsonArray array
        && list.size() == array.size()) {
      IntStream.range(0, list.size()).forEach(i -> assertSubset(list.get(i), array.get(i)));
    } else {
      assertThat(actual).isEqualTo(expected);
    }
  }

  private static Optional<JsonValue> at(JsonValue json, String path) {
    return json.find("/" + path.replace("~", "~0").replace("/", "~1").replace('.', '/'));
  }

  private static String text(JsonValue json) {
    return ((JsonString) json).value();
  }

  private static List<String> texts(JsonValue json) {
    return elements(json, "").stream().map(OfficialStreamsTest::text).toList();
  }
}
