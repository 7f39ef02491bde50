package dev.aguiwire.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.conformance.Recording;
import dev.aguiwire.conformance.internal.recording.RecordingReader;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Real producers' streams give the messages and state that the reference client ends with. */
class RealRecordingsTest {
  @TestFactory
  Stream<DynamicTest> everyRecordingEndsAsInTheReferenceClient() {
    List<Recording> recordings = Recording.find(Shared.path("recordings"));
    assertThat(recordings).hasSize(40);
    return recordings.stream()
        .map(recording -> dynamicTest(recording.name(), () -> compare(recording)));
  }

  private static void compare(Recording recording) throws IOException {
    Path file = recording.path().orElseThrow();
    String expectedName = file.getFileName().toString().replaceFirst("\\.\\w+$", ".expected.json");
    JsonObject expected =
        (JsonObject) JsonValue.parse(Files.readString(file.resolveSibling(expectedName)));

    assertEndsAs(expected, consume(file, Transcript.empty()));
    if (expected.get("withInput") instanceof JsonObject withInput) {
      assertEndsAs(withInput, consume(file, Transcript.of(recording.input().orElseThrow())));
    }
  }

  private static Transcript consume(Path file, Transcript start) {
    PipelineSession session = Pipeline.standard().open(start, new Streams.Recorder());
    try (RecordingReader reader = RecordingSource.of(file).open()) {
      reader.read(
          frame -> {
            byte[] sse =
                ("data: " + frame.text().replaceAll("\r?\n", "\ndata: ") + "\n\n").getBytes(UTF_8);
            session.acceptBytes(WireFormat.SSE, sse, 0, sse.length);
          });
    }
    return session.finish();
  }

  private static void assertEndsAs(JsonObject expected, Transcript transcript) {
    assertThat(JsonBoolean.of(transcript.rejection().isEmpty()))
        .as("%s", transcript)
        .isEqualTo(expected.get("accepted"));
    assertThat(transcript.state()).isEqualTo(expected.get("state"));
    List<JsonValue> messages = new ArrayList<>(Streams.elements(expected, "/messages"));
    for (int i = 0; i < Math.min(messages.size(), transcript.messages().size()); i++) {
      String id = transcript.messages().get(i).id().value();
      if (id.startsWith("thinking-")) {
        // Retired thinking events carry no id, and each client makes up its own.
        messages.set(i, ((JsonObject) messages.get(i)).with("id", id));
      }
    }
    assertThat(Unbinder.toJson(transcript.messages())).isEqualTo(JsonArray.of(messages));
  }
}
