package dev.aguiwire.conformance.internal.check;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.DecodingException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameListener;
import dev.aguiwire.codec.internal.framing.FrameParser;
import dev.aguiwire.conformance.internal.recording.Form;
import dev.aguiwire.conformance.internal.recording.RecordingReader;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.event.Event;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.TreeReader;

/** The test that a recording survives being decoded to records and encoded again. */
public final class RoundTrip implements FrameListener {
  private static final int SHOWN = 400;

  private final RecordingSource recording;
  private final FrameParser parser;
  private final AgUiJson json;
  private long index;

  private RoundTrip(RecordingSource recording, WireFormat format, ProtocolVersion version) {
    this.recording = recording;
    this.parser = new FrameParser(format, recording.limits(), version);
    this.json = AgUiJson.tolerant().withLimits(recording.limits()).withProtocolVersion(version);
  }

  /** Throws an {@link AssertionError} at the first event that comes back different. */
  public static void verify(RecordingSource recording, ProtocolVersion version) {
    try (RecordingReader reader = recording.open()) {
      RoundTrip trip = new RoundTrip(recording, reader.form().wireFormat(), version);
      if (reader.form() == Form.REQUEST) {
        trip.compare(requireNonNull(reader.request()).frame(), RunAgentInput.class, "the request");
      } else {
        reader.read(trip);
      }
    }
  }

  @Override
  public void frame(Frame frame) {
    if (!RecordingReader.isDone(frame)) {
      compare(frame, Event.class, "event " + index++);
    }
  }

  private void compare(Frame frame, Class<?> type, String what) {
    String line = frame.line() == 0 ? "" : ":" + frame.line();
    String place = Text.safe(recording.name()) + line + ": " + what;
    JsonValue recorded;
    JsonValue encoded;
    try {
      recorded = parser.parse(frame);
      encoded = reread(json.encode(json.decode(recorded.toString(), type)));
    } catch (DecodingException e) {
      throw new AssertionError(place + " does not decode: " + e.getMessage(), e);
    }
    if (!recorded.equals(encoded)) {
      throw new AssertionError(
          place
              + " changes in a round trip\n  recorded: "
              + show(recorded)
              + "\n  encoded:  "
              + show(encoded));
    }
  }

  private JsonValue reread(String text) {
    Limits limits = recording.limits();
    return new TreeReader(limits.maxDepth(), limits.maxNumberLength()).read(text);
  }

  private static String show(JsonValue value) {
    return Text.safe(Text.shorten(value.toString(), SHOWN));
  }
}
