package dev.aguiwire.codec.internal.protobuf;

import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The joining of surrogate pairs that a producer split over two deltas. Protobuf's strings are
 * UTF-8, which has no half characters, so a first half waits for its item's next delta.
 */
final class SplitPairs {
  /** The delta that each waiting half was cut from, by the event type and id of its item. */
  private Map<String, JsonObject> waiting = new HashMap<>();

  /** The item that each owner has open by chunks, since a later chunk need not name it. */
  private Map<String, String> lanes = new HashMap<>();

  /** The items of {@link #lanes} by chunk type, oldest first. */
  private final Map<String, Set<String>> openByType = new HashMap<>();

  private String lastChunked = "";

  void accept(JsonObject event, Consumer<JsonObject> out) {
    String type = JsonMapping.text(event, "type");
    switch (type) {
      case "TEXT_MESSAGE_CHUNK", "TOOL_CALL_CHUNK", "REASONING_MESSAGE_CHUNK" -> {
        out.accept(join(chunkedItem(type, event), event));
        return;
      }
      case "TEXT_MESSAGE_CONTENT", "TOOL_CALL_ARGS", "REASONING_MESSAGE_CONTENT" -> {
        closeLane(event);
        out.accept(join(item(type, event), event));
        return;
      }
      case "TEXT_MESSAGE_END" -> end("TEXT_MESSAGE_CONTENT", event, out);
      case "TOOL_CALL_END" -> end("TOOL_CALL_ARGS", event, out);
      case "REASONING_MESSAGE_END" -> end("REASONING_MESSAGE_CONTENT", event, out);
      case "RUN_STARTED", "RUN_FINISHED", "RUN_ERROR" -> {
        waiting = new HashMap<>();
        closeAllLanes();
      }
      case "MESSAGES_SNAPSHOT" -> closeAllLanes();
      case "RAW",
          "ACTIVITY_SNAPSHOT",
          "ACTIVITY_DELTA",
          "REASONING_ENCRYPTED_VALUE",
          "SUBAGENT_STARTED" -> {}
      default -> {
        if (EventArm.ofType(type) != null) {
          closeLane(event);
        }
      }
    }
    out.accept(event);
  }

  private JsonObject join(String item, JsonObject event) {
    if (!(event.get("delta") instanceof JsonString delta) || delta.value().isEmpty()) {
      return event;
    }
    JsonObject earlier = waiting.remove(item);
    String text =
        earlier == null ? delta.value() : JsonMapping.text(earlier, "delta") + delta.value();
    int last = text.length() - 1;
    if (!Character.isHighSurrogate(text.charAt(last))) {
      return earlier == null ? event : event.with("delta", text);
    }
    JsonObject half = event.without("metadata").without("rawEvent");
    waiting.put(item, half.with("delta", text.substring(last)));
    return event.with("delta", text.substring(0, last));
  }

  /** Sends a half that was never completed, which is then written as U+FFFD. */
  private void end(String deltaType, JsonObject event, Consumer<JsonObject> out) {
    closeLane(event);
    JsonObject half = waiting.remove(item(deltaType, event));
    if (half != null) {
      out.accept(half);
    }
  }

  private String chunkedItem(String type, JsonObject chunk) {
    Set<String> open = openByType.computeIfAbsent(type, unused -> new LinkedHashSet<>());
    String item;
    if (chunk.has(idName(type))) {
      item = item(type, chunk);
      if (!open.contains(item)) {
        closeLane(chunk);
        lanes.put(lane(chunk), item);
        open.add(item);
      }
    } else {
      String own = lanes.getOrDefault(lane(chunk), "");
      item = own.startsWith(type) ? own : onlyOpenItem(type, open);
    }
    lastChunked = item;
    return item;
  }

  private String onlyOpenItem(String type, Set<String> open) {
    if (open.contains(lastChunked)) {
      return lastChunked;
    }
    return open.isEmpty() ? type : open.iterator().next();
  }

  private void closeLane(JsonObject event) {
    if (!lanes.isEmpty()) {
      String item = lanes.remove(lane(event));
      openByType.values().forEach(open -> open.remove(item));
    }
  }

  // A map is replaced, since clearing one costs as much as the most that it ever held.
  private void closeAllLanes() {
    lanes = new HashMap<>();
    openByType.clear();
  }

  private static String lane(JsonObject event) {
    return event.get("subagentRunId") instanceof JsonString owner ? ":" + owner.value() : "";
  }

  private static String item(String type, JsonObject event) {
    return type + ":" + JsonMapping.text(event, idName(type));
  }

  private static String idName(String type) {
    return type.startsWith("TOOL_CALL") ? "toolCallId" : "messageId";
  }
}
