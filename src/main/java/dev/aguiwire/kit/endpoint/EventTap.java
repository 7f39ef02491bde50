package dev.aguiwire.kit.endpoint;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.DecodingException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameParser;
import dev.aguiwire.codec.internal.framing.FrameSplitter;
import dev.aguiwire.json.JsonObject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Keeps a response's bytes, and shows its events to a scenario as they arrive. */
final class EventTap extends OutputStream {
  static final int MAX_BYTES = 8 << 20;

  /** Stops the reading of a response. */
  static final class Enough extends IOException {
    private static final long serialVersionUID = 1L;

    Enough(String reason) {
      super(reason);
    }
  }

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final FrameParser parser;
  private final FrameSplitter splitter;
  private final Predicate<JsonObject> keepReading;
  private boolean hungUp;

  EventTap(WireFormat format, Predicate<JsonObject> keepReading) {
    this.parser = new FrameParser(format, Limits.defaults(), ProtocolVersion.V1_0);
    this.splitter = FrameSplitter.of(format, Limits.defaults(), this::show);
    this.keepReading = keepReading;
  }

  /** Returns the events of a whole body. */
  static List<JsonObject> events(byte[] body, WireFormat format) {
    List<JsonObject> events = new ArrayList<>();
    FrameSplitter splitter = new EventTap(format, events::add).splitter;
    splitter.feed(body, 0, body.length);
    splitter.finish();
    return events;
  }

  private void show(Frame frame) {
    try {
      hungUp |= parser.parse(frame) instanceof JsonObject event && !keepReading.test(event);
    } catch (DecodingException notAnEvent) {
      // The checker reports it.
    }
  }

  @Override
  public void write(int b) throws Enough {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] block, int offset, int length) throws Enough {
    if (bytes.size() + length > MAX_BYTES) {
      throw new Enough("an answer of more than " + (MAX_BYTES >> 20) + " MiB");
    }
    bytes.write(block, offset, length);
    splitter.feed(block, offset, length);
    if (hungUp) {
      throw new Enough("the kit hung up");
    }
  }

  byte[] bytes() {
    return bytes.toByteArray();
  }
}
