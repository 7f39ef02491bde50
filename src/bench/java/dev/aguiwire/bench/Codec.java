package dev.aguiwire.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.framing.FrameSplitter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;

/**
 * A library in the codec contests. Those with no SSE support borrow our splitter, which hands them
 * each frame without a copy.
 */
abstract class Codec {
  /** Input arrives in pieces of this size, as it would from a socket. */
  static final int PIECE = 8192;

  private static final byte[] DATA = "data: ".getBytes(UTF_8);
  private static final byte[] BLANK_LINE = "\n\n".getBytes(UTF_8);

  abstract Object decode(byte[] json, int offset, int length);

  abstract byte[] encode(Object event);

  /** Writes one event's JSON in the library's quickest way. */
  void encode(Object event, OutputStream out) throws IOException {
    out.write(encode(event));
  }

  void decodeStream(byte[] sse, Consumer<Object> events) {
    FrameSplitter splitter =
        FrameSplitter.of(
            WireFormat.SSE,
            Limits.defaults(),
            frame -> events.accept(decode(frame.buffer(), frame.offset(), frame.length())));
    for (int at = 0; at < sse.length; at += PIECE) {
      splitter.feed(sse, at, Math.min(PIECE, sse.length - at));
    }
    splitter.finish();
  }

  void encodeStream(List<Object> events, OutputStream out) throws IOException {
    for (Object event : events) {
      out.write(DATA);
      encode(event, out);
      out.write(BLANK_LINE);
    }
  }
}
