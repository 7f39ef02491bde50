package dev.aguiwire.codec;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameListener;
import dev.aguiwire.codec.internal.framing.FrameParser;
import dev.aguiwire.codec.internal.framing.FrameSplitter;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.Text;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decodes one stream of events from bytes that are pushed to it. It never blocks, and gives the
 * same events wherever the bytes are split. For an {@code InputStream}, see {@link EventReader}.
 *
 * <p>Each event goes to the consumer during the call that completes its frame. A bad frame makes
 * that call throw, after every event before it has been delivered, and ends the decoder's use. A
 * last frame that lacks only its terminator is delivered by {@link #finish()}.
 *
 * <p>A decoder holds the state of its stream, so calls on it must not overlap.
 */
public final class EventDecoder {
  private static final int COPY_BYTES = 8192;

  private final AgUiJson json;
  private final Consumer<? super Event> events;
  private final FrameParser parser;
  private final FrameSplitter splitter;
  private long eventIndex;
  private @Nullable String lastEventId;
  private @Nullable String firstStrayText;
  private long firstStrayLine;
  private boolean accepting = true;

  private EventDecoder(WireFormat format, AgUiJson json, Consumer<? super Event> events) {
    this.json = json;
    this.events = requireNonNull(events, "events");
    this.parser = json.newParser(format);
    this.splitter = parser.splitter(new Frames());
  }

  /** Returns a decoder that reads events as {@link AgUiJson#tolerant()} does. */
  public static EventDecoder of(WireFormat format, Consumer<? super Event> events) {
    return of(format, AgUiJson.tolerant(), events);
  }

  /** Returns a decoder with the mode and limits of the given codec, for any format. */
  public static EventDecoder of(WireFormat format, AgUiJson json, Consumer<? super Event> events) {
    return new EventDecoder(format, json, events);
  }

  /** Takes the next bytes, as {@link #feed(byte[], int, int)} does. */
  public void feed(byte[] bytes) {
    feed(bytes, 0, bytes.length);
  }

  /**
   * Takes the next bytes. The array may be used again as soon as this returns.
   *
   * @throws DecodingException if they complete a bad frame
   * @throws LimitExceededException if a frame goes past a limit
   * @throws IllegalStateException if the decoder has finished or failed
   */
  public void feed(byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    stopAccepting();
    splitter.feed(bytes, offset, length);
    accepting = true;
  }

  /** Takes all that remains of the buffer, as {@link #feed(byte[], int, int)} does. */
  public void feed(ByteBuffer bytes) {
    if (bytes.hasArray()) {
      int start = bytes.position();
      bytes.position(bytes.limit());
      feed(bytes.array(), bytes.arrayOffset() + start, bytes.limit() - start);
      return;
    }
    byte[] piece = new byte[Math.min(bytes.remaining(), COPY_BYTES)];
    while (bytes.hasRemaining()) {
      int length = Math.min(bytes.remaining(), piece.length);
      bytes.get(piece, 0, length);
      feed(piece, 0, length);
    }
  }

  /**
   * Says that the stream has ended.
   *
   * @throws DecodingException if it ended {@linkplain SyntaxException#isCutOff() inside an event}
   *     or with a bad one, or if it was to be SSE but had only other text
   * @throws IllegalStateException if the decoder has finished or failed
   */
  public void finish() {
    stopAccepting();
    splitter.finish();
    if (eventIndex == 0 && firstStrayText != null) {
      throw new SyntaxException("SSE data", Text.quote(firstStrayText), causeOf(firstStrayText))
          .locate(DecodingException.NOWHERE, firstStrayLine);
    }
  }

  /**
   * Returns the SSE id in force for the event that is being or was last delivered, or null if there
   * is none. It is the value for a {@code Last-Event-ID} header.
   */
  public @Nullable String lastEventId() {
    return lastEventId;
  }

  private static @Nullable String causeOf(String strayText) {
    if (strayText.indexOf('\0') >= 0) {
      return "the bytes may be protobuf, or a file saved as UTF-16, which Recording reads";
    }
    return strayText.startsWith("{") ? "this may be JSON Lines, or an error body" : null;
  }

  private void stopAccepting() {
    if (!accepting) {
      throw new IllegalStateException("the decoder has finished or failed, or is delivering");
    }
    accepting = false;
  }

  private final class Frames implements FrameListener {
    @Override
    public void frame(Frame frame) {
      Event event;
      try {
        event = json.decodeFrame(frame, parser);
      } catch (DecodingException fault) {
        throw fault.locate(eventIndex, frame.line());
      }
      eventIndex++;
      lastEventId = frame.id();
      events.accept(event);
    }

    @Override
    public void strayLine(long line, String text) {
      if (firstStrayText == null) {
        firstStrayText = text;
        firstStrayLine = line;
      }
    }
  }
}
