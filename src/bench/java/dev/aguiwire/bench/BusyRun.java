package dev.aguiwire.bench;

import static dev.aguiwire.bench.Conversation.event;
import static dev.aguiwire.bench.Conversation.operation;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.UUID;

/**
 * Makes up one run that keeps the protocol's rules, from a seed, in which an agent and three
 * subagents at a time take steps of a short message, a call and a patch. Their events are shuffled
 * together, and fewer than two in five are deltas of text or arguments.
 */
final class BusyRun {
  private static final int LANES = 4;
  private static final String[] WORDS = {" Looking", " up", " the", " order", " for", " you."};

  private final Random random;

  private BusyRun(long seed) {
    this.random = new Random(seed);
  }

  /** Returns a run of at least the given number of events. */
  static List<JsonObject> of(long seed, int events) {
    return new BusyRun(seed).run(events);
  }

  private List<JsonObject> run(int length) {
    JsonObject started = event("RUN_STARTED").with("threadId", id()).with("runId", id());
    List<JsonObject> events = new ArrayList<>(List.of(started));
    JsonObject state = JsonObject.EMPTY.with("progress", 0).with("lanes", JsonObject.EMPTY);
    events.add(event("STATE_SNAPSHOT").with("snapshot", state));
    List<Deque<JsonObject>> lanes = new ArrayList<>();
    while (lanes.size() < LANES) {
      lanes.add(new ArrayDeque<>());
    }
    while (events.size() < length) {
      int lane = random.nextInt(LANES);
      if (lanes.get(lane).isEmpty()) {
        lanes.get(lane).addAll(lane == 0 ? step(lane) : subagent(lane));
      }
      events.add(lanes.get(lane).remove());
    }
    lanes.forEach(events::addAll);
    events.add(started.with("type", "RUN_FINISHED"));
    return events;
  }

  private List<JsonObject> subagent(int lane) {
    List<JsonObject> events = new ArrayList<>();
    events.add(event("SUBAGENT_STARTED").with("name", "helper-" + lane));
    for (int steps = 1 + random.nextInt(2); steps > 0; steps--) {
      events.addAll(step(lane));
    }
    events.add(event("SUBAGENT_FINISHED"));
    String id = id();
    return events.stream().map(event -> event.with("subagentRunId", id)).toList();
  }

  private List<JsonObject> step(int lane) {
    String name = "step-" + lane;
    String message = id();
    String call = id();
    List<JsonObject> events = new ArrayList<>();
    events.add(event("STEP_STARTED").with("stepName", name));
    events.add(event("TEXT_MESSAGE_START").with("messageId", message).with("role", "assistant"));
    for (int deltas = 1 + random.nextInt(4); deltas > 0; deltas--) {
      String word = WORDS[random.nextInt(WORDS.length)];
      events.add(event("TEXT_MESSAGE_CONTENT").with("messageId", message).with("delta", word));
    }
    events.add(event("TEXT_MESSAGE_END").with("messageId", message));
    events.add(
        event("TOOL_CALL_START")
            .with("toolCallId", call)
            .with("toolCallName", "search")
            .with("parentMessageId", message));
    JsonObject arguments = event("TOOL_CALL_ARGS").with("toolCallId", call);
    events.add(arguments.with("delta", "{\"order\":"));
    events.add(arguments.with("delta", random.nextInt(10_000) + "}"));
    events.add(event("TOOL_CALL_END").with("toolCallId", call));
    events.add(
        event("TOOL_CALL_RESULT")
            .with("messageId", id())
            .with("toolCallId", call)
            .with("content", "shipped"));
    JsonObject progress = operation("replace", "/progress").with("value", random.nextInt(100));
    JsonObject last = operation("add", "/lanes/" + name).with("value", call);
    events.add(event("STATE_DELTA").with("delta", JsonArray.of(progress, last)));
    events.add(event("STEP_FINISHED").with("stepName", name));
    return events;
  }

  private String id() {
    return new UUID(random.nextLong(), random.nextLong()).toString();
  }
}
