package dev.aguiwire.codec.internal.protobuf;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.OptionalDependency;
import dev.aguiwire.json.JsonValue;
import java.util.function.Consumer;

/** The way to the protobuf mapping for one stream, which checks for its optional dependency. */
public final class ProtobufBridge {
  private final ProtobufEncoder encoder;

  public ProtobufBridge() {
    OptionalDependency.PROTOBUF.require("The protobuf format");
    encoder = new ProtobufEncoder();
  }

  public JsonValue decode(byte[] bytes, int offset, int length, Limits limits) {
    return ProtobufDecoder.decode(bytes, offset, length, limits);
  }

  /** Gives the messages for an event, without their length prefixes. */
  public void encode(Event event, Consumer<byte[]> messages) {
    encoder.encode(event, messages);
  }
}
