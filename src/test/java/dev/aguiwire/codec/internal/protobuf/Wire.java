package dev.aguiwire.codec.internal.protobuf;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.EventDecoder;
import dev.aguiwire.codec.EventEncoder;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.event.Event;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Short ways to and from the wire, for tests. */
final class Wire {
  private static final Set<String> OPTIONAL_LISTS =
      Set.of("usage", "toolCalls", "pendingToolCallIds", "interruptIds");

  private Wire() {}

  static JsonValue decode(byte[] message) {
    return ProtobufDecoder.decode(message, 0, message.length, Limits.defaults());
  }

  static JsonObject json(Event event) {
    return (JsonObject) AgUiJson.tolerant().toJson(event);
  }

  /** Sends events through the public encoder and decoder as one stream. */
  static List<Event> carry(List<? extends Event> events) {
    List<Event> received = new ArrayList<>();
    EventEncoder encoder = EventEncoder.of(WireFormat.PROTOBUF);
    EventDecoder decoder = EventDecoder.of(WireFormat.PROTOBUF, received::add);
    events.forEach(event -> decoder.feed(encoder.encode(event)));
    decoder.finish();
    return received;
  }

  /** Applies the wire's losses: empty lists against none, and a patch operation's extensions. */
  static JsonValue asCarried(JsonValue json) {
    if (json instanceof JsonArray array) {
      return JsonArray.of(array.elements().stream().map(Wire::asCarried).toList());
    }
    if (!(json instanceof JsonObject object)) {
      return json;
    }
    JsonObject.Builder carried = JsonObject.builder();
    if (object.has("threadId") && object.has("messages")) {
      List.of("tools", "context", "resume").forEach(name -> carried.put(name, JsonArray.EMPTY));
    }
    object.forEach(
        (name, value) -> {
          boolean emptyList = OPTIONAL_LISTS.contains(name) && value.equals(JsonArray.EMPTY);
          boolean extension =
              object.has("op") && !Set.of("op", "path", "from", "value").contains(name);
          if (!emptyList && !extension) {
            carried.put(name, asCarried(value));
          }
        });
    return carried.build();
  }
}
