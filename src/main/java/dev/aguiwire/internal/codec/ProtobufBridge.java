package dev.aguiwire.internal.codec;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.OptionalDependency;
import dev.aguiwire.json.JsonValue;
import java.util.function.Consumer;

/** The way to the protobuf mapping for one stream, which checks for its optional dependency. */
@SuppressWarnings("DoNotCallSuggester")
public final class ProtobufBridge {
  public ProtobufBridge() {
    OptionalDependency.PROTOBUF.require("The protobuf format");
  }

  JsonValue decode(Frame frame, Limits limits) {
    throw new AgUiException("the protobuf mapping is not in this build");
  }

  /** Gives the messages for an event, without their length prefixes. */
  public void encode(Event event, Consumer<byte[]> messages) {
    throw new AgUiException("the protobuf mapping is not in this build");
  }
}
