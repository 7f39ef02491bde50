package dev.aguiwire.internal.protobuf;

import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The joining of surrogate pairs that a producer split over two deltas. Protobuf's strings are
 * UTF-8, which has no half characters, so a first half waits for its item's next delta.
 */
final class SplitPairs {
  /** The delta that each waiting half was cut from, by the event type and id of its item. */
  private final Map<String, JsonObject> waiting = new HashMap<>();

  /** The item that each owner has open by chunks, since a later chunk need not name it. */
  private final Map<String, String> lanes = new HashMap<>();

  private final Set<String> inLanes = new HashSet<>();
  private String lastChunked = "";

  void mend(JsonObject event, Consumer<JsonObject> out) {
    String type = Layout.text(event, "type");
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
        waiting.clear();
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
    String text = earlier == null ? delta.value() : Layout.text(earlier, "delta") + delta.value();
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
    String item;
    if (chunk.has(idName(type))) {
      item = item(type, chunk);
      if (!inLanes.contains(item)) {
        closeLane(chunk);
        lanes.put(lane(chunk), item);
        inLanes.add(item);
      }
    } else {
      String own = lanes.getOrDefault(lane(chunk), "");
      item = own.startsWith(type) ? own : onlyOpenItem(type);
    }
    lastChunked = item;
    return item;
  }

  private String onlyOpenItem(String type) {
    if (lastChunked.startsWith(type) && inLanes.contains(lastChunked)) {
      return lastChunked;
    }
    return inLanes.stream().filter(item -> item.startsWith(type)).findAny().orElse(type);
  }

  private void closeLane(JsonObject event) {
    if (!lanes.isEmpty()) {
      inLanes.remove(lanes.remove(lane(event)));
    }
  }

  private void closeAllLanes() {
    lanes.clear();
    inLanes.clear();
  }

  private static String lane(JsonObject event) {
    return event.get("subagentRunId") instanceof JsonString owner ? ":" + owner.value() : "";
  }

  private static String item(String type, JsonObject event) {
    return type + ":" + Layout.text(event, idName(type));
  }

  private static String idName(String type) {
    return type.startsWith("TOOL_CALL") ? "toolCallId" : "messageId";
  }
}
