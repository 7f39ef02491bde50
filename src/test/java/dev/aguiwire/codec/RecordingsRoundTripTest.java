package dev.aguiwire.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.aguiwire.conformance.Recording;
import dev.aguiwire.conformance.internal.recording.RecordingReader;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.event.Event;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.testing.Shared;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class RecordingsRoundTripTest {
  @TestFactory
  Stream<DynamicTest> everySchemaValidRecordingRoundTripsEventForEvent() {
    List<Path> files =
        Recording.find(Shared.path("recordings")).stream()
            .map(recording -> recording.path().orElseThrow())
            .filter(file -> JsonBoolean.TRUE.equals(expected(file).get("schemaValid")))
            .toList();
    assertThat(files).hasSizeGreaterThan(25);
    return files.stream().map(file -> dynamicTest(file.toString(), () -> roundTrip(file)));
  }

  private static void roundTrip(Path file) throws IOException {
    AgUiJson json = AgUiJson.strict();
    List<JsonValue> recorded = new ArrayList<>();
    List<Event> events = new ArrayList<>();
    try (RecordingReader reader = RecordingSource.of(file).open()) {
      reader.read(
          frame -> {
            recorded.add(JsonValue.parse(frame.text()));
            events.add(json.decodeEvent(frame.text()));
          });
    }
    assertThat(JsonNumber.of(events.size())).isEqualTo(expected(file).get("events"));
    assertThat(events).map(event -> JsonValue.parse(json.encode(event))).isEqualTo(recorded);
    for (WireFormat format : List.of(WireFormat.SSE, WireFormat.JSON_LINES)) {
      assertThat(Streams.read(format, json, Streams.write(format, events), () -> 100))
          .isEqualTo(events);
    }
  }

  private static JsonObject expected(Path file) {
    String name = file.getFileName().toString().replaceFirst("\\.\\w+$", ".expected.json");
    return (JsonObject) Shared.json("recordings/" + file.getParent().getFileName() + "/" + name);
  }
}
