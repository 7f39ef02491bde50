package dev.aguiwire.codec.internal.protobuf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.EventEncoder;
import dev.aguiwire.codec.ShapeException;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.Recording;
import dev.aguiwire.event.Event;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.testing.Shared;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SameVerdictTest {
  @Test
  void aConsumerFailsOnTheSameEventsOfTheOfficialStreamsOverBothTransports() throws IOException {
    List<Boolean> verdicts = new ArrayList<>();
    try (Stream<Path> files = Files.list(Shared.path("official/streams"))) {
      for (Path file : files.filter(f -> f.toString().endsWith(".json")).sorted().toList()) {
        JsonObject example = (JsonObject) Shared.json("official/streams/" + file.getFileName());
        List<Event> events = encodable((JsonArray) example.get("stream"));
        if (!events.isEmpty()) {
          List<String> failures = failures(events, WireFormat.SSE);
          assertThat(failures(events, WireFormat.PROTOBUF)).as("%s", file).isEqualTo(failures);
          verdicts.add(failures.isEmpty());
        }
      }
    }
    assertThat(verdicts).hasSize(68).contains(true, false);
  }

  /** Returns nothing for a stream with a malformed event, which no record can hold. */
  private static List<Event> encodable(JsonArray stream) {
    try {
      return stream.elements().stream()
          .map(e -> AgUiJson.tolerant().decode(e, Event.class))
          .toList();
    } catch (ShapeException malformed) {
      return List.of();
    }
  }

  private static List<String> failures(List<Event> events, WireFormat format) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    EventEncoder encoder = EventEncoder.of(format);
    events.forEach(event -> bytes.writeBytes(encoder.encode(event)));
    return Checker.consumer()
        .check(Recording.ofBytes("stream", bytes.toByteArray()))
        .findings()
        .stream()
        .filter(finding -> finding.failsConsumer())
        .map(finding -> finding.rule() + " at " + finding.event())
        .toList();
  }
}
