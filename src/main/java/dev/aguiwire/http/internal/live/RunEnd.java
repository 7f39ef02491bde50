package dev.aguiwire.http.internal.live;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.DecodingException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameParser;
import dev.aguiwire.codec.internal.framing.FrameSplitter;
import dev.aguiwire.event.EventType;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Watches the bytes of an answer for the end of its run. */
public final class RunEnd {
  private final FrameSplitter splitter;
  private final FrameParser parser;
  private @Nullable Frame last;
  private long lastFrameAt;

  public RunEnd(WireFormat format, Limits limits) {
    this.splitter = FrameSplitter.of(format, limits, this::remember);
    this.parser = new FrameParser(format, limits, ProtocolVersion.V1_0);
  }

  private void remember(Frame frame) {
    last = frame.copy();
    lastFrameAt = System.nanoTime();
  }

  public void feed(byte[] buffer, int offset, int length) {
    splitter.feed(buffer, offset, length);
  }

  /** Returns whether the last whole frame was a terminal event. */
  public boolean hasCome() {
    try {
      return last != null
          && parser.parse(last) instanceof JsonObject event
          && event.get("type") instanceof JsonString type
          && (type.value().equals(EventType.RUN_FINISHED.value())
              || type.value().equals(EventType.RUN_ERROR.value()));
    } catch (DecodingException notAnEvent) {
      return false;
    }
  }

  public boolean cameLongerAgoThan(Duration time) {
    return System.nanoTime() - lastFrameAt > time.toNanos() && hasCome();
  }
}
