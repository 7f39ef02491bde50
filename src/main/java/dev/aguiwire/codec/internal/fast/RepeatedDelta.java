package dev.aguiwire.codec.internal.fast;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.ReasoningMessageContentEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.json.internal.ByteSearch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads an event whose bytes, up to its delta, are those of the stream's last delta event. What it
 * takes holds no line break, so it can read a frame whose end has not been sought.
 */
public final class RepeatedDelta {
  // Where repeats are rare, remembering costs more than it saves, so it is only tried now and then.
  private static final int MISSES_BEFORE_SAMPLING = 2;
  private static final int SAMPLING = 8;

  private final StringDecoder strings = new StringDecoder();

  /** All before the delta's first character. */
  private final byte[] head = new byte[160];

  private int headLength;
  private long endOfHead;
  private @Nullable Event last;
  private int next;

  /** How many delta events in a row were no repeat, as when several items are streamed at once. */
  private int misses;

  /** A producer that stamps one event stamps the next, which would be read in vain as a whole. */
  private boolean expectsMoreMembers;

  /** Remembers an event that {@link DeltaEvents} read, and where its delta's text began. */
  void remember(Event event, byte[] bytes, int from, int textAt) {
    if (++misses > MISSES_BEFORE_SAMPLING && misses % SAMPLING != 0) {
      last = null;
    } else if (textAt - from <= head.length && ByteSearch.lineEnd(bytes, from, textAt) == textAt) {
      headLength = textAt - from;
      System.arraycopy(bytes, from, head, 0, headLength);
      endOfHead = ByteSearch.word(head, headLength - Long.BYTES);
      last = withDelta(event, "");
    }
  }

  /** Returns the event that the range starts with, if it ends right after its delta. */
  public @Nullable Event readWhole(byte[] bytes, int from, int end) {
    Event event = expectsMoreMembers ? null : readOpening(bytes, from, end);
    if (event == null || expectsMoreMembers) {
      return null;
    }
    next++;
    return event;
  }

  /** Does what {@link DeltaEvents#readOpening} does, for the range that starts an event. */
  @Nullable Event readOpening(byte[] bytes, int from, int end) {
    Event model = last;
    if (model == null || end - from <= headLength) {
      return null;
    }
    int textAt = from + headLength;
    if (ByteSearch.word(bytes, textAt - Long.BYTES) != endOfHead
        || !Arrays.equals(bytes, from, textAt, head, 0, headLength)) {
      return null;
    }
    String delta = strings.read(bytes, textAt, end);
    next = strings.next();
    if (delta == null || next == end) {
      return null;
    }
    misses = 0;
    expectsMoreMembers = bytes[next] != '}';
    return withDelta(model, delta);
  }

  /** Returns the index after what was last read. */
  public int next() {
    return next;
  }

  private static Event withDelta(Event event, String delta) {
    if (event instanceof TextMessageContentEvent text) {
      return TextMessageContentEvent.of(text.messageId(), delta);
    }
    return event instanceof ToolCallArgsEvent arguments
        ? ToolCallArgsEvent.of(arguments.toolCallId(), delta)
        : ReasoningMessageContentEvent.of(
            ((ReasoningMessageContentEvent) event).messageId(), delta);
  }
}
