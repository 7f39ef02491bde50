package dev.aguiwire.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.internal.fast.FastWriter;
import dev.aguiwire.codec.internal.protobuf.ProtobufBridge;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.internal.JsonOutput;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Appends the frames of one stream to a buffer. */
final class Framer {
  static final String KEEP_ALIVE = "keep-alive";

  private static final byte[] DATA = "data: ".getBytes(UTF_8);

  private final JsonOutput out = new JsonOutput();
  private final FastWriter json = new FastWriter();
  private final boolean sse;
  private final @Nullable ProtobufBridge protobuf;

  Framer(WireFormat format) {
    sse = format.equals(WireFormat.SSE);
    protobuf = format.equals(WireFormat.PROTOBUF) ? new ProtobufBridge() : null;
  }

  JsonOutput buffer() {
    return out;
  }

  // JSON as we write it has no line break, so an event is always one line.
  void event(Event event) {
    if (protobuf != null) {
      protobuf.encode(event, this::lengthPrefixed);
    } else if (sse) {
      json.event(event, out.raw(DATA));
      out.raw('\n').raw('\n');
    } else {
      json.event(event, out);
      out.raw('\n');
    }
  }

  void event(Event event, String id) {
    if (id.indexOf('\n') >= 0 || id.indexOf('\r') >= 0 || id.indexOf('\0') >= 0) {
      throw new IllegalArgumentException(
          "an SSE id cannot hold a line break or NUL, but was " + Text.quote(id));
    }
    if (sse) {
      out.raw("id: ").raw(id.getBytes(UTF_8)).raw('\n');
    }
    event(event);
  }

  void comment(String text) {
    if (sse) {
      for (String line : text.split("\r\n|\r|\n", -1)) {
        out.raw(": ").raw(line.getBytes(UTF_8)).raw('\n');
      }
      out.raw('\n');
    }
  }

  private void lengthPrefixed(byte[] message) {
    out.raw(ByteBuffer.allocate(Integer.BYTES).putInt(message.length).array()).raw(message);
  }
}
