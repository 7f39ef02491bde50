package dev.aguiwire.internal.codec;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import java.util.Arrays;

/** The part of a frame or line that has arrived so far. It never grows past the frame limit. */
final class PendingBytes {
  private static final byte[] NONE = {};
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

  /** A larger array is let go after use, so that one large event does not weigh on a connection. */
  private static final int KEPT_CAPACITY = 1 << 16;

  private final Limits limits;
  private final int capacityLimit;
  private byte[] bytes = NONE;
  private int length;

  /** Allows {@code framing} bytes on top of the limit, for what is not part of the event. */
  PendingBytes(Limits limits, int framing) {
    this.limits = limits;
    this.capacityLimit = (int) Math.min((long) limits.maxFrameBytes() + framing, LARGEST_ARRAY);
  }

  void append(byte[] source, int from, int to) {
    int count = to - from;
    if (count > bytes.length - length) {
      grow((long) length + count);
    }
    System.arraycopy(source, from, bytes, length, count);
    length += count;
  }

  private void grow(long needed) {
    if (needed > capacityLimit) {
      throw limits.exceeded(Limit.FRAME_BYTES);
    }
    // A power of two, so that the last step, to the limit, does not hold nearly twice the limit.
    long doubled = Math.max(256, Long.highestOneBit(needed - 1) << 1);
    bytes = Arrays.copyOf(bytes, doubled >= limits.maxFrameBytes() ? capacityLimit : (int) doubled);
  }

  byte[] bytes() {
    return bytes;
  }

  int length() {
    return length;
  }

  void clear() {
    length = 0;
    if (bytes.length > KEPT_CAPACITY) {
      bytes = NONE;
    }
  }
}
