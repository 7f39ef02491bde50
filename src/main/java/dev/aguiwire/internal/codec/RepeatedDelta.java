package dev.aguiwire.internal.codec;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.ReasoningMessageContentEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.ToolCallArgsEvent;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads an event whose bytes, up to its delta, are those of the stream's last delta event. */
final class RepeatedDelta {
  private final byte[] head = new byte[160];
  private int headLength;
  private @Nullable Event last;

  /** Remembers an event that {@link DeltaEvents} read, and the bytes before its delta. */
  void remember(Event event, byte[] bytes, int from, int deltaAt) {
    if (deltaAt - from <= head.length) {
      headLength = deltaAt - from;
      System.arraycopy(bytes, from, head, 0, headLength);
      last = withDelta(event, "");
    }
  }

  /** Returns the event, or null, with the cursor anywhere, if it is of another form. */
  @Nullable Event read(JsonCursor json, byte[] bytes, int from, int end) {
    if (last == null
        || end - from <= headLength
        || !Arrays.equals(bytes, from, from + headLength, head, 0, headLength)) {
      return null;
    }
    json.rewind(from + headLength);
    String delta = json.string();
    if (json.peek() != '}') {
      return null;
    }
    json.expect('}');
    return withDelta(last, delta);
  }

  private static Event withDelta(Event event, String delta) {
    if (event instanceof TextMessageContentEvent text) {
      return text.withDelta(delta);
    }
    return event instanceof ToolCallArgsEvent arguments
        ? arguments.withDelta(delta)
        : ((ReasoningMessageContentEvent) event).withDelta(delta);
  }
}
