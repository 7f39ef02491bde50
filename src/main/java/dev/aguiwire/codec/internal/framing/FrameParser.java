package dev.aguiwire.codec.internal.framing;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.DocumentReader;
import dev.aguiwire.codec.internal.fast.FastReader;
import dev.aguiwire.codec.internal.fast.RepeatedDelta;
import dev.aguiwire.codec.internal.protobuf.ProtobufBridge;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.json.JsonPointer;
import dev.aguiwire.json.JsonValue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the frames of one stream. Not safe to share between threads. */
public final class FrameParser {
  private static final ValueType EVENT = ValueType.of(Event.class);
  private static final ValueType ANY_JSON = ValueType.of(JsonValue.class);

  private final WireFormat format;
  private final Limits limits;
  private final RepeatedDelta repeated = new RepeatedDelta();
  private final FastReader reader;
  private final @Nullable ProtobufBridge protobuf;

  public FrameParser(WireFormat format, Limits limits, ProtocolVersion version) {
    this(format, limits, version, false, false);
  }

  /** Makes a parser for which, if asked, more counts as clean, as for a {@link FastReader}. */
  public FrameParser(
      WireFormat format,
      Limits limits,
      ProtocolVersion version,
      boolean tolerant,
      boolean nullsAsAbsent) {
    this.format = format;
    this.limits = limits;
    this.reader = new FastReader(limits, version, tolerant, nullsAsAbsent).forStream(repeated);
    this.protobuf = format.equals(WireFormat.PROTOBUF) ? new ProtobufBridge() : null;
  }

  /**
   * Returns a splitter for a listener that gives each frame to {@link #tryClean}. The two work
   * together, so that the commonest frames are passed over once rather than twice.
   */
  public FrameSplitter splitter(FrameListener listener) {
    return format.equals(WireFormat.SSE)
        ? new SseSplitter(limits, listener, repeated)
        : FrameSplitter.of(format, limits, listener);
  }

  /**
   * Returns the frame's event if strict decoding has nothing to say about it. Null means only that
   * the frame has to be {@linkplain #parse parsed} and bound. Never throws.
   */
  public @Nullable Event tryClean(Frame frame) {
    if (frame.event != null || protobuf != null) {
      return frame.event;
    }
    return (Event) reader.read(frame.buffer(), frame.offset(), frame.length(), EVENT);
  }

  /** Returns the frame's JSON, in which the last of two members with one name counts. */
  public JsonValue parse(Frame frame) {
    return parse(frame, null);
  }

  /**
   * Returns the frame's JSON, and reports each member whose name came before in its object.
   *
   * @throws SyntaxException if the frame is not one document or message
   * @throws LimitExceededException if it nests too deeply or has too long a number
   */
  public JsonValue parse(Frame frame, @Nullable Consumer<JsonPointer> duplicateKeys) {
    if (protobuf != null) {
      if (frame.cutOff()) {
        throw SyntaxException.ofCutOff();
      }
      return protobuf.decode(frame.buffer(), frame.offset(), frame.length(), limits);
    }
    Object json = reader.read(frame.buffer(), frame.offset(), frame.length(), ANY_JSON);
    return json != null
        ? (JsonValue) json
        : DocumentReader.read(frame.text(), limits, frame.cutOff(), duplicateKeys);
  }
}
