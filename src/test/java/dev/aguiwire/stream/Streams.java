package dev.aguiwire.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Message;
import dev.aguiwire.stream.internal.Engine;
import dev.aguiwire.stream.internal.EngineOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Streams for tests, written as JSON with single quotes, and what a consumer makes of them. */
final class Streams {
  static final String START = "RUN_STARTED 'threadId':'t','runId':'r'";
  static final String FINISH = "RUN_FINISHED 'threadId':'t','runId':'r'";

  /** A listener that keeps the delivered events, and logs nothing. */
  static class Recorder implements TranscriptListener {
    final List<Event> events = new ArrayList<>();

    @Override
    public void onEvent(Event event) {
      events.add(event);
    }

    @Override
    public void onWarning(Finding warning) {}

    List<String> types() {
      return events.stream().map(event -> event.type().value()).toList();
    }
  }

  private Streams() {}

  static JsonValue json(String singleQuoted) {
    return JsonValue.parse(singleQuoted.replace('\'', '"'));
  }

  /** Each event is its type, then a space and its other members. */
  static List<JsonValue> stream(String... events) {
    return Stream.of(events)
        .map(
            event ->
                json(
                    "{'type':'"
                        + (event.contains(" ") ? event.replaceFirst(" ", "',") : event + "'")
                        + "}"))
        .toList();
  }

  /** The events between a RUN_STARTED and its RUN_FINISHED. */
  static List<JsonValue> run(String... events) {
    return Stream.of(stream(START), stream(events), stream(FINISH)).flatMap(List::stream).toList();
  }

  static List<Event> typed(List<JsonValue> events) {
    return events.stream().map(event -> AgUiJson.tolerant().decode(event, Event.class)).toList();
  }

  static List<JsonValue> untyped(List<Event> events) {
    return events.stream().map(Unbinder::toJson).toList();
  }

  static byte[] sse(List<JsonValue> events) {
    return events.stream()
        .map(event -> "data: " + event + "\n\n")
        .collect(Collectors.joining())
        .getBytes(UTF_8);
  }

  static Transcript consume(List<JsonValue> events) {
    return consume(Pipeline.standard().open(new Recorder()), events);
  }

  static Transcript consume(PipelineSession session, List<JsonValue> events) {
    byte[] body = sse(events);
    session.acceptBytes(WireFormat.SSE, body, 0, body.length);
    return session.finish();
  }

  /** All that a checker's engine reports. */
  static List<Finding> findings(List<JsonValue> events) {
    List<Finding> findings = new ArrayList<>();
    Engine engine = new Engine(EngineOptions.DEFAULT, null, findings::add);
    events.forEach(engine::accept);
    engine.end();
    return findings;
  }

  static List<String> ids(List<Message> messages) {
    return messages.stream().map(message -> message.id().value()).toList();
  }

  static List<JsonValue> elements(JsonValue json, String pointer) {
    return json.find(pointer).map(array -> ((JsonArray) array).elements()).orElse(List.of());
  }
}
