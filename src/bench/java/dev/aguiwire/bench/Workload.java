package dev.aguiwire.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.conformance.Recording;
import dev.aguiwire.conformance.internal.recording.RecordingReader;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * A stream of events to work on, as the JSON text of each.
 *
 * @param writtenBack what a codec must write for each
 */
record Workload(List<String> documents, List<String> writtenBack) {
  static final Path RECORDINGS = Path.of("..", "shared", "recordings");
  static final String UNKNOWN_TYPE = "ACME_PROGRESS";

  private static final int EVENTS = 10_000;

  Workload(List<String> documents) {
    this(documents, documents);
  }

  /** Makes up a run of at least so many events. */
  interface Mix {
    Workload of(long seed, int events);
  }

  static Workload of(List<JsonObject> events) {
    return new Workload(events.stream().map(JsonObject::toString).toList());
  }

  static Workload typical() {
    return typical(1, EVENTS);
  }

  static Workload typical(long seed, int events) {
    return of(Conversation.of(seed, events, false));
  }

  /** Interleaved, and written as Python's json.dumps would, with the type last. */
  static Workload awkward() {
    List<String> documents = new ArrayList<>();
    for (JsonObject event : Conversation.of(2, EVENTS, true)) {
      int index = documents.size();
      JsonObject full = event.with("timestamp", 1_760_000_000_000L + 7L * index);
      if (index % 4 == 0) {
        full = full.with("metadata", JsonObject.EMPTY.with("node", "agent").with("seq", index));
      }
      if (index % 5 == 0) {
        JsonObject chunk = JsonObject.EMPTY.with("index", 0).with("model", "model-large");
        full = full.with("rawEvent", JsonObject.EMPTY.with("event", "chunk").with("data", chunk));
      }
      documents.add(
          escapeBeyondAscii(spaced(full.without("type").with("type", event.get("type")))));
    }
    return new Workload(documents);
  }

  /**
   * The typical mix with a null optional in every event, and an unknown event after every fourth.
   */
  static Workload unusual() {
    List<String> documents = new ArrayList<>();
    List<String> writtenBack = new ArrayList<>();
    for (JsonObject event : Conversation.of(3, EVENTS * 4 / 5, false)) {
      JsonObject sent = event.with("rawEvent", JsonNull.INSTANCE);
      if (event.has("toolCallName")) {
        sent = sent.with("parentMessageId", JsonNull.INSTANCE);
      }
      documents.add(sent.toString());
      writtenBack.add(event.toString());
      if (documents.size() % 5 == 4) {
        JsonObject unknown =
            Conversation.event(UNKNOWN_TYPE).with("node", "agent").with("done", documents.size());
        documents.add(unknown.toString());
        writtenBack.add(unknown.toString());
      }
    }
    return new Workload(documents, writtenBack);
  }

  static Workload interleaved(long seed, int events) {
    return of(BusyRun.of(seed, events));
  }

  /** The recordings that are valid by the schema, which every contender can keep whole. */
  static Workload real() throws IOException {
    List<String> documents = new ArrayList<>();
    for (Recording recording : Recording.find(RECORDINGS)) {
      Path file = recording.path().orElseThrow();
      Path expected = Path.of(file.toString().replaceFirst("\\.\\w+$", ".expected.json"));
      var verdict = (JsonObject) JsonValue.parse(Files.readString(expected));
      if (JsonBoolean.TRUE.equals(verdict.get("schemaValid"))) {
        try (RecordingReader reader = RecordingSource.of(file).open()) {
          reader.read(frame -> documents.add(onOneLine(frame.text())));
        }
      }
    }
    return new Workload(documents);
  }

  int size() {
    return documents.size();
  }

  byte[] sse() {
    StringBuilder text = new StringBuilder();
    documents.forEach(document -> text.append("data: ").append(document).append("\n\n"));
    return text.toString().getBytes(UTF_8);
  }

  private static String onOneLine(String json) {
    return json.contains("\n") ? JsonValue.parse(json).toString() : json;
  }

  private static String spaced(JsonValue value) {
    if (!(value instanceof JsonObject object)) {
      return value.toString();
    }
    StringJoiner members = new StringJoiner(", ", "{", "}");
    object.forEach((name, member) -> members.add('"' + name + "\": " + spaced(member)));
    return members.toString();
  }

  private static String escapeBeyondAscii(String json) {
    StringBuilder text = new StringBuilder();
    json.chars().forEach(c -> text.append(c < 0x80 ? (char) c : "\\u%04x".formatted(c)));
    return text.toString();
  }
}
