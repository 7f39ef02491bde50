package dev.aguiwire.schema;

import static dev.aguiwire.ProtocolVersion.V1_0;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.conformance.Recording;
import dev.aguiwire.conformance.internal.recording.RecordingReader;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.testing.SchemaValidator;
import dev.aguiwire.testing.Shared;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The documents that generated models are tried on. */
final class Samples {
  /** A document, and the definition to read it as. Every event is read as the union. */
  record Sample(String definition, JsonValue json) {
    static Sample event(String json) {
      return new Sample("Event", JsonValue.parse(json));
    }

    boolean isEvent() {
      return definition.equals("Event");
    }
  }

  /** Every place that takes any JSON, null included. */
  private static final String NULLABLE_PLACES =
      """
      {"type":"CUSTOM","name":"n","value":@}
      {"type":"RAW","event":@}
      {"type":"STATE_SNAPSHOT","snapshot":@,"metadata":{"k":@}}
      {"type":"STATE_DELTA","delta":[{"op":"add","path":"/a","value":@},{"op":"replace","path":"/a","value":@}]}
      {"type":"ACTIVITY_DELTA","messageId":"m","activityType":"t","patch":[{"op":"test","path":"","value":@}]}
      {"type":"ACTIVITY_SNAPSHOT","messageId":"m","activityType":"t","content":{"k":@}}
      {"type":"MESSAGES_SNAPSHOT","messages":[{"id":"m","role":"activity","activityType":"t","content":{"k":@}}]}
      {"type":"RUN_FINISHED","threadId":"t","runId":"r","outcome":{"type":"interrupt","interrupts":[{"id":"i","reason":"r","responseSchema":{"const":@}}]}}
      """;

  /** The places that take any JSON but null. */
  private static final String OPTIONAL_PLACES =
      """
      {"type":"RUN_FINISHED","threadId":"t","runId":"r","result":@,"rawEvent":@}
      {"type":"SUBAGENT_FINISHED","subagentRunId":"s","result":@}
      {"type":"TOOL_CALL_RESULT","messageId":"m","toolCallId":"c","content":[{"type":"text","text":"","metadata":@}]}
      {"type":"RUN_STARTED","threadId":"t","runId":"r","input":{"threadId":"t","runId":"r","messages":[],"state":@,"forwardedProps":@,\
      "tools":[{"name":"n","description":"","parameters":@}],"resume":[{"interruptId":"i","status":"resolved","payload":@}]}}
      """;

  private static final String EMPTY_FIELDS =
      """
      {"type":"TEXT_MESSAGE_CHUNK","messageId":"","delta":"","timestamp":0,"metadata":{}}
      {"type":"STATE_DELTA","delta":[]}
      {"type":"RUN_FINISHED","threadId":"","runId":"","usage":[{}],"outcome":{"type":"success","pendingToolCallIds":[]}}
      {"type":"MESSAGES_SNAPSHOT","messages":[{"id":"a","role":"assistant","toolCalls":[]},\
      {"id":"b","role":"user","content":[]},{"id":"c","role":"user","content":""}]}
      """;

  private static final List<String> VALUES =
      List.of(
          "3",
          "0",
          "0.1",
          "9007199254740993",
          "9223372036854775807",
          "-9223372036854775808",
          "false",
          "\"\"",
          "\"3\"",
          "[]",
          "{}",
          "[null,9007199254740993,{\"k\":null}]");

  private Samples() {}

  /** Returns the valid official documents. */
  static List<Sample> official() {
    List<Sample> samples = new ArrayList<>();
    for (JsonValue line : Shared.jsonLines("official/documents/valid.jsonl")) {
      String name = ((JsonString) ((JsonObject) line).get("definition")).value();
      samples.add(
          new Sample(name.endsWith("Event") ? "Event" : name, ((JsonObject) line).get("document")));
    }
    assertThat(samples).hasSize(132);
    return samples;
  }

  /** Returns each schema-valid event of the real producers, those of faulty streams included. */
  static List<Sample> recorded() throws IOException {
    List<Sample> events = new ArrayList<>();
    for (Recording recording : Recording.find(Shared.path("recordings"))) {
      try (RecordingReader reader = RecordingSource.of(recording.path().orElseThrow()).open()) {
        reader.read(
            frame -> {
              if (frame.text().startsWith("{")) {
                events.add(Sample.event(frame.text()));
              }
            });
      }
    }
    List<Sample> valid = events.stream().filter(Samples::isValid).toList();
    assertThat(valid).hasSizeGreaterThan(500);
    return valid;
  }

  /** Returns events with nulls, large integers and empty values in each place for free JSON. */
  static List<Sample> freeJson() {
    Stream<String> values =
        VALUES.stream().map(value -> (NULLABLE_PLACES + OPTIONAL_PLACES).replace("@", value));
    List<Sample> samples =
        Stream.concat(values, Stream.of(NULLABLE_PLACES.replace("@", "null")))
            .flatMap(String::lines)
            .map(Sample::event)
            .toList();
    assertThat(samples).allMatch(Samples::isValid);
    return samples;
  }

  /**
   * Returns events of each type with every field set, and events whose optional fields are empty.
   */
  static List<Sample> fullAndEmpty() {
    Stream<Sample> full =
        Shared.jsonLines("official/protobuf/extra-vectors.jsonl").stream()
            .map(line -> new Sample("Event", line.find("/event").orElseThrow()));
    List<Sample> samples = Stream.concat(full, EMPTY_FIELDS.lines().map(Sample::event)).toList();
    assertThat(samples).allMatch(Samples::isValid);
    return samples;
  }

  /** Returns events with unknown members, all named {@code later}, at several depths. */
  static List<Sample> withUnknownMembers() {
    return """
    {"type":"TEXT_MESSAGE_CONTENT","messageId":"m","delta":"Hi","later":1}
    {"type":"RUN_FINISHED","threadId":"t","runId":"r","outcome":{"type":"interrupt","interrupts":[{"id":"i","reason":"r","later":1}],"later":1}}
    {"type":"MESSAGES_SNAPSHOT","messages":[{"id":"m","role":"user","content":[{"type":"image","source":{"type":"url","value":"u","later":1},"later":1}],"later":1}]}
    """
        .lines()
        .map(Sample::event)
        .toList();
  }

  private static boolean isValid(Sample sample) {
    return SchemaValidator.ours(V1_0).accepts(sample.definition, SchemaValidator.node(sample.json));
  }
}
