package dev.aguiwire.springai;

import static java.util.stream.Collectors.joining;

import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.io.IOException;
import okio.Buffer;
import okio.BufferedSource;
import okio.ForwardingSource;

/**
 * A stream of Chat Completions in which text overtakes the calls. Spring AI holds back all chunks
 * from the first call to the reply's end, and drops their text when it merges them.
 */
final class CallsLastSource extends ForwardingSource {
  private final BufferedSource lines;
  private final Buffer ready = new Buffer();
  private final Buffer held = new Buffer();

  CallsLastSource(BufferedSource lines) {
    super(lines);
    this.lines = lines;
  }

  @Override
  public long read(Buffer sink, long most) throws IOException {
    while (ready.exhausted() && !lines.exhausted()) {
      sort(nextEvent());
    }
    if (ready.exhausted()) {
      ready.writeAll(held);
    }
    return ready.read(sink, most);
  }

  private String nextEvent() throws IOException {
    var event = new StringBuilder();
    for (String line; (line = lines.readUtf8Line()) != null && !line.isEmpty(); ) {
      event.append(line).append('\n');
    }
    return event.append('\n').toString();
  }

  private void sort(String event) throws IOException {
    if (held.exhausted() && !event.contains("tool_calls")) {
      ready.writeUtf8(event);
      return;
    }
    JsonValue choice = choiceOf(event);
    if (choice.find("/finish_reason").filter(JsonString.class::isInstance).isPresent()
        || event.matches("data: ?\\[DONE]\\s*")) {
      ready.writeAll(held);
      ready.writeUtf8(event);
    } else {
      (choice.find("/delta/tool_calls/0").isPresent() ? held : ready).writeUtf8(event);
    }
  }

  private static JsonValue choiceOf(String event) {
    try {
      String data =
          event
              .lines()
              .filter(line -> line.startsWith("data:"))
              .map(line -> line.substring("data:".length()))
              .collect(joining("\n"));
      return JsonValue.parse(data).find("/choices/0").orElse(JsonObject.EMPTY);
    } catch (IllegalArgumentException notAChunk) {
      return JsonObject.EMPTY;
    }
  }
}
