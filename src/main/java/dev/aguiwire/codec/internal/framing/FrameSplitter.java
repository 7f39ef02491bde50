package dev.aguiwire.codec.internal.framing;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;

/**
 * Cuts one stream of bytes into frames, with the same result wherever the bytes are split. It never
 * blocks, and throws only for a frame past the limit.
 */
public interface FrameSplitter {
  static FrameSplitter of(WireFormat format, Limits limits, FrameListener listener) {
    if (format.equals(WireFormat.PROTOBUF)) {
      return new LengthPrefixSplitter(limits, listener);
    }
    return format.equals(WireFormat.SSE)
        ? new SseSplitter(limits, listener, null)
        : new JsonLinesSplitter(limits, listener);
  }

  /** Gives the listener every frame that these bytes complete. */
  void feed(byte[] bytes, int offset, int length);

  /** Gives the listener what is left, if anything, as a frame that was cut off. */
  void finish();
}
