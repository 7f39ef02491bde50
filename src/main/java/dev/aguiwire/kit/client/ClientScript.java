package dev.aguiwire.kit.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A scenario as {@code scenarios.txt} has it, which describes its own layout at its top.
 *
 * @param fix what the client's author should do, or null if the rule's own fix says it
 */
record ClientScript(
    String id, String description, Rule rule, @Nullable String fix, List<Turn> turns) {
  static final String THREAD = "thread-1";

  private static final String REJECT =
      "Stop at the offending event and tell the application that the stream was rejected.";

  Finding finding(String message) {
    Finding finding = Finding.of(rule, message);
    return fix == null ? finding : finding.withMend(fix);
  }

  static ClientScript parse(String section) {
    List<String> lines = section.lines().toList();
    String[] head = lines.get(0).substring(1).split("] ", 2);
    String rule = head[0];
    String fix = null;
    List<Turn> turns = new ArrayList<>(List.of(new Turn(1)));
    for (String line : lines.subList(1, lines.size())) {
      String[] words = line.split(" ", 2);
      String rest = words.length > 1 ? words[1] : "";
      Turn turn = turns.get(turns.size() - 1);
      switch (words[0]) {
        case "rule:" -> rule = rest;
        case "fix:" -> fix = rest;
        case "then" -> turns.add(new Turn(turns.size() + 1));
        case "rejected" -> {
          turn.ok = false;
          fix = REJECT;
        }
        default -> read(words[0], rest, turn);
      }
    }
    turns.forEach(ClientScript::wrapInRun);
    return new ClientScript(head[0], head[1], Rule.of(rule), fix, turns);
  }

  private static void read(String word, String rest, Turn turn) {
    switch (word) {
      case "input:" -> turn.input = (JsonObject) JsonValue.parse(rest);
      case "wire:" -> turn.wire = Turn.Wire.valueOf(constant(rest));
      case "status:" -> turn.status = Integer.parseInt(rest);
      case "content-type:" -> turn.contentType = rest;
      case "split" -> turn.split = true;
      case "cut" -> turn.cut = true;
      case "ok:" -> turn.ok = rest.equals("either") ? null : Boolean.valueOf(rest);
      case "outcome:" -> turn.outcomes = List.of(rest.split(" ", -1));
      case "needs:" -> turn.needs = List.of(rest.split(" ", -1));
      case "warns:" -> turn.warns = Turn.Warns.valueOf(constant(rest));
      case "state:" -> turn.state = JsonValue.parse(rest);
      case "messages:", "adds:" -> {
        turn.messages = (JsonArray) JsonValue.parse(rest);
        turn.afterInput = word.equals("adds:");
      }
      case "sent:" -> {
        String[] parts = rest.split(" ", 2);
        turn.sent.put(parts[0], JsonValue.parse(parts[1]));
      }
      default -> turn.steps.addAll(steps(word, rest, turn));
    }
  }

  private static List<Turn.Step> steps(String word, String rest, Turn turn) {
    return switch (word) {
      case "pause" -> List.of(new Turn.Pause());
      case "hex" -> List.of(new Turn.Raw(rest.replace(" ", "")));
      case "raw" ->
          List.of(new Turn.Raw(HexFormat.of().formatHex(rest.replace('␊', '\n').getBytes(UTF_8))));
      case "text" -> {
        String[] parts = rest.split(" ", 2);
        JsonObject id = JsonObject.EMPTY.with("messageId", parts[0]);
        yield List.of(
            event("TEXT_MESSAGE_START", id.with("role", "assistant"), turn),
            event("TEXT_MESSAGE_CONTENT", id.with("delta", parts[1]), turn),
            event("TEXT_MESSAGE_END", id, turn));
      }
      case "call" -> {
        String[] parts = rest.split(" ", 3);
        JsonObject id = JsonObject.EMPTY.with("toolCallId", parts[0]);
        JsonObject start = id.with("toolCallName", "search").with("parentMessageId", parts[1]);
        yield List.of(
            event("TOOL_CALL_START", start, turn),
            event("TOOL_CALL_ARGS", id.with("delta", parts[2]), turn),
            event("TOOL_CALL_END", id, turn));
      }
      default -> {
        if (!word.matches("[A-Z_]+")) {
          throw new IllegalArgumentException("a scenario has the unknown word " + word);
        }
        JsonObject fields = rest.isEmpty() ? JsonObject.EMPTY : (JsonObject) JsonValue.parse(rest);
        yield List.of(event(word, fields, turn));
      }
    };
  }

  private static Turn.Send event(String type, JsonObject fields, Turn turn) {
    JsonObject event = JsonObject.EMPTY.with("type", type);
    if (type.equals("RUN_STARTED") || type.equals("RUN_FINISHED")) {
      event = event.with("threadId", THREAD).with("runId", turn.runId);
    }
    if (type.equals("RUN_STARTED")) {
      event = event.with("protocolVersion", "1.0");
    }
    return new Turn.Send(overlay(event, fields));
  }

  /** Returns the first object with the members of the second in place of its own. */
  static JsonObject overlay(JsonObject base, JsonObject changes) {
    JsonObject result = base;
    for (var member : changes.members().entrySet()) {
      result = result.with(member.getKey(), member.getValue());
    }
    return result;
  }

  private static void wrapInRun(Turn turn) {
    List<String> types = new ArrayList<>();
    for (Turn.Step step : turn.steps) {
      if (step instanceof Turn.Send send && send.event().get("type") instanceof JsonString type) {
        types.add(type.value());
      }
    }
    if (!types.isEmpty() && types.stream().noneMatch(type -> type.startsWith("RUN_"))) {
      turn.steps.add(0, event("RUN_STARTED", JsonObject.EMPTY, turn));
      turn.steps.add(event("RUN_FINISHED", JsonObject.EMPTY, turn));
    }
  }

  private static String constant(String word) {
    return word.toUpperCase(Locale.ROOT).replace('-', '_');
  }
}
