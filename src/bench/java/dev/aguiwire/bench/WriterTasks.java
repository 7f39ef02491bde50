package dev.aguiwire.bench;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.StateDeltaEvent;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.run.EventSink;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.PipelineSession;
import dev.aguiwire.stream.TranscriptListener;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** A run writer that grows its state by one insertion after another. */
final class WriterTasks {
  private WriterTasks() {}

  static List<Contest> contests() {
    return List.of(
        updating("update-state-keys", (state, id) -> state.with(id, 1)),
        updating("update-state-items", WriterTasks::withItem));
  }

  private static JsonObject withItem(JsonObject state, String id) {
    JsonArray items = state.get("items") instanceof JsonArray held ? held : JsonArray.EMPTY;
    return state.with("items", items.insert(items.size() / 2, JsonString.of(id)));
  }

  private static Contest updating(String name, BiFunction<JsonObject, String, JsonObject> insert) {
    return GrowthTasks.contest(
        name,
        contender -> {
          int units = Integer.parseInt(contender);
          List<String> ids = IntStream.range(0, units).mapToObj(GrowthTasks::id).toList();
          List<Event> events = new ArrayList<>();
          JsonValue state = write(ids, insert, events::add);
          PipelineSession consumer = Pipeline.standard().open(new TranscriptListener() {});
          events.forEach(consumer::accept);
          Task.require(consumer.finish().state(), state, name);
          long operations =
              events.stream()
                  .mapToLong(
                      e -> e instanceof StateDeltaEvent d ? d.delta().operations().size() : 0)
                  .sum();
          // The first change is sent as a snapshot.
          Task.require(operations, units - 1L, name);
          return results -> {
            results.accept(write(ids, insert, results::accept));
            return units;
          };
        });
  }

  private static JsonValue write(
      List<String> ids, BiFunction<JsonObject, String, JsonObject> insert, EventSink sink) {
    try (RunWriter run = RunWriter.open(RunAgentInput.of("t", "r", List.of()), sink)) {
      for (String id : ids) {
        run.updateState(state -> insert.apply(state, id));
      }
      run.finish();
      return run.state();
    }
  }
}
