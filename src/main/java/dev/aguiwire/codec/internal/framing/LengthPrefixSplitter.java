package dev.aguiwire.codec.internal.framing;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;

/**
 * Splits frames that each start with their length, as four bytes, big-endian and unsigned. Memory
 * follows the bytes that arrive, not the length that is claimed.
 */
final class LengthPrefixSplitter implements FrameSplitter {
  private final Limits limits;
  private final FrameListener listener;
  private final Frame frame = new Frame();
  private final PendingBytes message;
  private int prefixBytes;
  private long messageLength;

  LengthPrefixSplitter(Limits limits, FrameListener listener) {
    this.limits = limits;
    this.listener = listener;
    this.message = new PendingBytes(limits, 0);
  }

  @Override
  public void feed(byte[] bytes, int offset, int length) {
    int end = offset + length;
    int at = offset;
    while (at < end) {
      while (prefixBytes < Integer.BYTES && at < end) {
        messageLength = (messageLength << 8) | (bytes[at++] & 0xFF);
        prefixBytes++;
      }
      if (prefixBytes == Integer.BYTES) {
        at = readMessage(bytes, at, end);
      }
    }
  }

  private int readMessage(byte[] bytes, int from, int end) {
    if (messageLength > limits.maxFrameBytes()) {
      throw limits.exceeded(Limit.FRAME_BYTES);
    }
    int count = (int) Math.min(messageLength - message.length(), end - from);
    if (count == messageLength) {
      deliver(bytes, from, count);
    } else {
      message.append(bytes, from, from + count);
      if (message.length() == messageLength) {
        deliver(message.bytes(), 0, message.length());
      }
    }
    return from + count;
  }

  private void deliver(byte[] bytes, int offset, int length) {
    prefixBytes = 0;
    messageLength = 0;
    listener.frame(frame.over(bytes, offset, length, 0));
    message.clear();
  }

  @Override
  public void finish() {
    if (prefixBytes > 0) {
      frame.cutOff = true;
      deliver(message.bytes(), 0, message.length());
    }
  }
}
