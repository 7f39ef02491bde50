package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.DecodingException;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameListener;
import dev.aguiwire.codec.internal.framing.FrameParser;
import dev.aguiwire.event.Event;
import dev.aguiwire.input.RunAgentInput;
import java.util.function.Consumer;

/** Decodes a recording's frames with a tolerant codec, and stops at the first that is malformed. */
public final class RecordedEvents implements FrameListener {
  private final RecordingReader reader;
  private final AgUiJson json;
  private final FrameParser parser;
  private final Consumer<? super Event> events;
  private long index;

  private RecordedEvents(RecordingReader reader, AgUiJson json, Consumer<? super Event> events) {
    this.reader = reader;
    this.json = json;
    this.parser =
        new FrameParser(
            reader.form().wireFormat(),
            json.limits(),
            json.protocolVersion(),
            /* tolerant= */ true,
            /* nullsAsAbsent= */ false);
    this.events = events;
  }

  /**
   * Returns a listener that gives the consumer each event. It throws an {@link AgUiException} with
   * the event's place, caused by the {@link DecodingException}.
   */
  public static FrameListener of(
      RecordingReader reader, AgUiJson json, Consumer<? super Event> events) {
    return new RecordedEvents(reader, json, events);
  }

  /** Decodes a request, and fails in the same way as {@link #of}. */
  public static RunAgentInput decode(SavedRequest request, AgUiJson json) {
    try {
      return request.decode(json);
    } catch (DecodingException fault) {
      throw new AgUiException(
          "the request in " + request.source() + ": " + fault.getMessage(), fault);
    }
  }

  @Override
  public void frame(Frame frame) {
    Event event = parser.tryClean(frame);
    events.accept(event != null ? event : decodeUnusual(frame));
    index++;
  }

  @Override
  public void strayLine(long line, String text) {
    reader.noteStrayLine(line, text);
  }

  private Event decodeUnusual(Frame frame) {
    try {
      return json.decode(parser.parse(frame), Event.class);
    } catch (DecodingException fault) {
      String line = frame.line() > 0 ? ", line " + frame.line() : "";
      throw new AgUiException("event " + index + line + ": " + fault.getMessage(), fault);
    }
  }
}
