package dev.aguiwire.limits;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** Events as JSON text, and files of any number of them. */
final class LargeRecordings {
  static final String START =
      "{\"type\":\"RUN_STARTED\",\"threadId\":\"t\",\"runId\":\"r\",\"protocolVersion\":\"1.0\"}";
  static final String FINISH = "{\"type\":\"RUN_FINISHED\",\"threadId\":\"t\",\"runId\":\"r\"}";

  private LargeRecordings() {}

  enum Form {
    SSE("data: ", "\n\ndata: ", "\n\n"),
    JSON_LINES("", "\n", "\n"),
    ARRAY("[", ",", "]");

    private final String before;
    private final String between;
    private final String after;

    Form(String before, String between, String after) {
      this.before = before;
      this.between = between;
      this.after = after;
    }

    void write(Path file, Stream<String> events) throws IOException {
      try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
        AtomicBoolean first = new AtomicBoolean(true);
        events.forEach(
            event -> out.append(first.getAndSet(false) ? before : between).append(event));
        if (out.append(after).checkError()) {
          throw new IOException("could not write " + file);
        }
      }
    }
  }

  static String snapshot(String state) {
    return "{\"type\":\"STATE_SNAPSHOT\",\"snapshot\":" + state + "}";
  }

  static String delta(String operations) {
    return "{\"type\":\"STATE_DELTA\",\"delta\":[" + operations + "]}";
  }

  static Stream<String> message(String id, int deltas) {
    String named = "\",\"messageId\":\"" + id + '"';
    String content =
        "{\"type\":\"TEXT_MESSAGE_CONTENT"
            + named
            + ",\"delta\":\"Thirty-six characters of an answer. \"}";
    return Stream.of(
            Stream.of("{\"type\":\"TEXT_MESSAGE_START" + named + "}"),
            Collections.nCopies(deltas, content).stream(),
            Stream.of("{\"type\":\"TEXT_MESSAGE_END" + named + "}"))
        .flatMap(events -> events);
  }

  static Stream<String> call(String id) {
    String named = "\",\"toolCallId\":\"" + id + '"';
    return Stream.of(
        "{\"type\":\"TOOL_CALL_START" + named + ",\"toolCallName\":\"search\"}",
        "{\"type\":\"TOOL_CALL_ARGS" + named + ",\"delta\":\"{}\"}",
        "{\"type\":\"TOOL_CALL_END" + named + "}",
        "{\"type\":\"TOOL_CALL_RESULT"
            + named
            + ",\"messageId\":\"r"
            + id
            + "\",\"content\":\"ok\"}");
  }
}
