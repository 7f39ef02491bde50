package dev.aguiwire.bench;

import static dev.aguiwire.bench.Conversation.event;
import static dev.aguiwire.bench.Conversation.operation;

import dev.aguiwire.bench.Contest.Table;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.stream.Transcript;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * The consumer's pipeline, with a listener attached, on a run and on one ten times its size. Each
 * contest makes one thing grow.
 */
final class GrowthTasks {
  static final int FACTOR = 10;
  static final int UNITS = 2_000;

  private static final int SMALL_PIECE = 64;

  private GrowthTasks() {}

  static List<Contest> contests() {
    return List.of(
        grow("text-deltas", GrowthTasks::textDeltas, t -> last(t).content().length()),
        grow(
            "argument-deltas",
            GrowthTasks::argumentDeltas,
            t -> last(t).toolCalls().get(0).function().arguments().length()),
        grow("messages", n -> each(n, GrowthTasks::message), t -> t.messages().size()),
        grow("tool-calls", n -> each(n, GrowthTasks::callWithResult), t -> t.messages().size() / 2),
        grow("state-appends", GrowthTasks::appends, t -> ((JsonArray) t.state()).size()),
        grow("state-keys", GrowthTasks::keys, t -> ((JsonObject) t.state()).size()),
        grow("event-bytes", GrowthTasks::largeEvent, t -> last(t).content().length() / SMALL_PIECE),
        grow("open-steps", GrowthTasks::openSteps, t -> t.messages().size()),
        grow("open-subagents", GrowthTasks::openSubagents, t -> t.messages().size()),
        grow(
            "snapshots-between-activities",
            n -> each(n, GrowthTasks::activityAndSnapshot),
            t -> t.messages().size() - 2));
  }

  /** Makes a contest, in which {@code size} must find as many units in the result as went in. */
  private static Contest grow(
      String name, IntFunction<List<JsonObject>> body, ToIntFunction<Transcript> size) {
    int piece = name.equals("event-bytes") ? SMALL_PIECE : Codec.PIECE;
    Contest.Tasks tasks =
        contender -> {
          int units = Integer.parseInt(contender);
          JsonObject started = event("RUN_STARTED").with("threadId", "t").with("runId", "r");
          JsonObject finished = started.with("type", "RUN_FINISHED");
          byte[] sse =
              Workload.of(join(List.of(started), body.apply(units), List.of(finished))).sse();
          Transcript transcript = ConsumerTasks.consume(sse, piece, new Changes(change -> {}));
          Task.require(transcript.warnings(), List.of(), name);
          Task.require(size.applyAsInt(transcript), units, name);
          return results -> {
            results.accept(ConsumerTasks.consume(sse, piece, new Changes(results)).messages());
            return units;
          };
        };
    return contest(name, tasks);
  }

  /** Makes a contest whose two contenders are named for their numbers of units. */
  static Contest contest(String name, Contest.Tasks tasks) {
    List<String> sizes = List.of("" + UNITS, "" + UNITS * FACTOR);
    return new Contest("growth-" + name, Table.GROWTH, 150, sizes, tasks, List.of());
  }

  private static List<JsonObject> textDeltas(int count) {
    return text("last", count, "x");
  }

  private static List<JsonObject> largeEvent(int pieces) {
    return text("last", 1, "x".repeat(pieces * SMALL_PIECE));
  }

  static List<JsonObject> message(int index) {
    return text(id(index), 1, "Hello");
  }

  private static List<JsonObject> text(String id, int deltas, String delta) {
    JsonObject content = event("TEXT_MESSAGE_CONTENT").with("messageId", id).with("delta", delta);
    return join(
        List.of(event("TEXT_MESSAGE_START").with("messageId", id)),
        each(deltas, i -> List.of(content)),
        List.of(event("TEXT_MESSAGE_END").with("messageId", id)));
  }

  private static List<JsonObject> argumentDeltas(int count) {
    return call("call", count);
  }

  private static List<JsonObject> callWithResult(int index) {
    JsonObject result =
        event("TOOL_CALL_RESULT")
            .with("messageId", "result-" + id(index))
            .with("toolCallId", id(index))
            .with("content", "done");
    return join(call(id(index), 1), List.of(result));
  }

  private static List<JsonObject> call(String id, int deltas) {
    JsonObject digit = event("TOOL_CALL_ARGS").with("toolCallId", id).with("delta", "1");
    return join(
        List.of(event("TOOL_CALL_START").with("toolCallId", id).with("toolCallName", "search")),
        each(deltas, i -> List.of(digit)),
        List.of(event("TOOL_CALL_END").with("toolCallId", id)));
  }

  private static List<JsonObject> appends(int count) {
    return join(snapshot(JsonArray.EMPTY), each(count, i -> patch("add", "/-")));
  }

  private static List<JsonObject> keys(int count) {
    return each(count, i -> patch("add", "/" + id(i)));
  }

  private static List<JsonObject> snapshot(JsonValue state) {
    return List.of(event("STATE_SNAPSHOT").with("snapshot", state));
  }

  private static List<JsonObject> patch(String op, String path) {
    return List.of(
        event("STATE_DELTA").with("delta", JsonArray.of(operation(op, path).with("value", 1))));
  }

  private static List<JsonObject> openSteps(int count) {
    return join(
        each(count, i -> List.of(event("STEP_STARTED").with("stepName", id(i)))),
        each(count, GrowthTasks::message),
        each(count, i -> List.of(event("STEP_FINISHED").with("stepName", id(i)))));
  }

  private static List<JsonObject> openSubagents(int count) {
    JsonObject started = event("SUBAGENT_STARTED").with("name", "helper");
    return join(
        each(count, i -> tagged(i, List.of(started))),
        each(count, i -> tagged(i, message(i))),
        each(count, i -> tagged(i, List.of(event("SUBAGENT_FINISHED")))));
  }

  /** The snapshot spares every activity, keeps one message and exchanges another. */
  private static List<JsonObject> activityAndSnapshot(int index) {
    JsonObject question =
        JsonObject.EMPTY.with("id", "question").with("role", "user").with("content", "Hi");
    JsonObject answer = question.with("id", "answer-" + id(index)).with("role", "assistant");
    return List.of(
        event("ACTIVITY_SNAPSHOT")
            .with("messageId", id(index))
            .with("activityType", "plan")
            .with("content", JsonObject.EMPTY),
        event("MESSAGES_SNAPSHOT").with("messages", JsonArray.of(question, answer)));
  }

  private static List<JsonObject> tagged(int subagent, List<JsonObject> events) {
    return events.stream().map(event -> event.with("subagentRunId", id(subagent))).toList();
  }

  /** Of one length at either size, so that ten times the units are ten times the bytes. */
  static String id(int index) {
    return "id-" + (1_000_000 + index);
  }

  static List<JsonObject> each(int count, IntFunction<List<JsonObject>> events) {
    return IntStream.range(0, count).mapToObj(events).flatMap(List::stream).toList();
  }

  @SafeVarargs
  static List<JsonObject> join(List<JsonObject>... parts) {
    List<JsonObject> events = new ArrayList<>();
    for (List<JsonObject> part : parts) {
      events.addAll(part);
    }
    return events;
  }

  static AssistantMessage last(Transcript transcript) {
    return (AssistantMessage) transcript.messages().get(transcript.messages().size() - 1);
  }
}
