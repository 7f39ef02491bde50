package dev.aguiwire.bench;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;

/**
 * Makes up one run that keeps the protocol's rules, from a seed. About 85% of its events are short
 * deltas, of which a tenth need escapes or are not ASCII.
 */
final class Conversation {
  private static final String[] WORDS =
      ("the of and to in is that for it with as weather order shipping because customer"
              + " available tomorrow recommend configuration would your about these")
          .split(" ");
  private static final String[] ODD_WORDS = {
    "\n\n", " \"quoted\"", " C:\\temp", " caf\u00e9", " \u4f60\u597d", " \ud83d\ude00", " \u2014"
  };

  private final Random random;
  private final boolean interleaved;
  private final List<JsonObject> events = new ArrayList<>();

  private Conversation(long seed, boolean interleaved) {
    this.random = new Random(seed);
    this.interleaved = interleaved;
  }

  /** Returns a run of at least the given number of events. */
  static List<JsonObject> of(long seed, int events, boolean interleaved) {
    return new Conversation(seed, interleaved).run(events);
  }

  private List<JsonObject> run(int length) {
    String thread = id();
    String run = id();
    events.add(event("RUN_STARTED").with("threadId", thread).with("runId", run));
    for (int turn = 0; events.size() < length; turn++) {
      turn(turn);
    }
    events.add(event("RUN_FINISHED").with("threadId", thread).with("runId", run));
    return events;
  }

  private void turn(int turn) {
    if (turn % 2 == 0) {
      events.add(event("STATE_SNAPSHOT").with("snapshot", state(turn)));
    }
    events.add(event("STEP_STARTED").with("stepName", "turn-" + turn));
    List<List<JsonObject>> parts = new ArrayList<>(List.of(message(), toolCall()));
    while (!parts.isEmpty()) {
      int part = interleaved ? random.nextInt(parts.size()) : 0;
      events.add(parts.get(part).remove(0));
      parts.removeIf(List::isEmpty);
    }
    JsonObject progress = operation("replace", "/progress").with("value", random.nextInt(100));
    JsonObject item = operation("add", "/items/-").with("value", item(turn));
    events.add(event("STATE_DELTA").with("delta", JsonArray.of(progress, item)));
    events.add(event("STEP_FINISHED").with("stepName", "turn-" + turn));
  }

  private List<JsonObject> message() {
    String id = id();
    List<JsonObject> part = new ArrayList<>();
    part.add(event("TEXT_MESSAGE_START").with("messageId", id).with("role", "assistant"));
    for (int i = 26 + random.nextInt(21); i > 0; i--) {
      String delta = random.nextInt(16) == 0 ? pick(ODD_WORDS) : " " + pick(WORDS);
      part.add(event("TEXT_MESSAGE_CONTENT").with("messageId", id).with("delta", delta));
    }
    part.add(event("TEXT_MESSAGE_END").with("messageId", id));
    return part;
  }

  private List<JsonObject> toolCall() {
    String id = id();
    List<JsonObject> part = new ArrayList<>();
    part.add(event("TOOL_CALL_START").with("toolCallId", id).with("toolCallName", "search"));
    JsonObject args = event("TOOL_CALL_ARGS").with("toolCallId", id);
    part.add(args.with("delta", "{\"query\":\""));
    for (int i = 6 + random.nextInt(9); i > 0; i--) {
      part.add(args.with("delta", pick(WORDS) + " "));
    }
    part.add(args.with("delta", "\"}"));
    part.add(event("TOOL_CALL_END").with("toolCallId", id));
    part.add(
        event("TOOL_CALL_RESULT")
            .with("messageId", id())
            .with("toolCallId", id)
            .with("content", item(random.nextInt(100)).toString()));
    return part;
  }

  private JsonObject state(int turn) {
    JsonValue items = JsonArray.of(item(turn), item(turn + 1), item(turn + 2));
    return JsonObject.EMPTY.with("status", "working").with("progress", 0).with("items", items);
  }

  private JsonObject item(int number) {
    return JsonObject.EMPTY
        .with("id", number)
        .with("title", pick(WORDS) + " " + pick(WORDS))
        .with("done", random.nextBoolean());
  }

  static JsonObject operation(String op, String path) {
    return JsonObject.EMPTY.with("op", op).with("path", path);
  }

  static JsonObject event(String type) {
    return JsonObject.EMPTY.with("type", type);
  }

  private String pick(String[] words) {
    return words[random.nextInt(words.length)];
  }

  private String id() {
    return new UUID(random.nextLong(), random.nextLong()).toString();
  }
}
