package dev.aguiwire.fuzz;

import static dev.aguiwire.fuzz.Claims.same;

import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.codec.internal.protobuf.ProtobufDecoder;
import dev.aguiwire.codec.internal.protobuf.ProtobufEncoder;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.internal.shape.Problem;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayList;
import java.util.List;

/** A protobuf message is refused with our own exception, or is JSON that survives a round trip. */
public final class ProtobufFuzzer {
  private static final Limits SHALLOW = Limits.defaults().withMaxDepth(12);

  private ProtobufFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    JsonValue json;
    try {
      json = decode(input);
    } catch (SyntaxException | LimitExceededException refused) {
      return;
    }
    same(json, JsonValue.parse(json.toString()), "as JSON text");
    List<Problem> problems = new ArrayList<>();
    Event event = Binder.DEFAULT.bind(json, Event.class, problems::add);
    if (event == null) {
      return;
    }
    List<JsonValue> again = new ArrayList<>();
    new ProtobufEncoder().encode(event, message -> again.add(decode(message)));
    if (problems.isEmpty()) {
      same(List.of(json), again, "after a round trip");
    }
  }

  private static JsonValue decode(byte[] message) {
    return ProtobufDecoder.decode(message, 0, message.length, SHALLOW);
  }
}
