package dev.aguiwire.codec.internal.framing;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The part of a frame or line that has arrived so far, up to the frame limit. A large one is held
 * in blocks and joined once, where a doubling array would take up to three times its size.
 */
final class PendingBytes {
  private static final byte[] NONE = {};
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;
  private static final int BLOCK = 1 << 14;

  private final Limits limits;
  private final int maxLength;
  private final List<byte[]> fullBlocks = new ArrayList<>();
  private byte[] block = NONE;
  private int used;
  private int length;

  /** Allows {@code framing} bytes on top of the limit, for what is not part of the event. */
  PendingBytes(Limits limits, int framing) {
    this.limits = limits;
    this.maxLength = (int) Math.min((long) limits.maxFrameBytes() + framing, LARGEST_ARRAY);
  }

  void append(byte[] source, int from, int to) {
    if (to - from > maxLength - length) {
      throw limits.exceeded(Limit.FRAME_BYTES);
    }
    length += to - from;
    for (int at = from; at < to; ) {
      if (used == block.length) {
        makeRoom(to - at);
      }
      int count = Math.min(to - at, block.length - used);
      System.arraycopy(source, at, block, used, count);
      used += count;
      at += count;
    }
  }

  private void makeRoom(int wanted) {
    if (block.length < BLOCK) {
      block = Arrays.copyOf(block, Math.max(2 * block.length, used + wanted));
    } else {
      fullBlocks.add(block);
      block = new byte[Math.max(BLOCK, wanted)];
      used = 0;
    }
  }

  /** Returns an array that starts with the bytes. */
  byte[] bytes() {
    if (!fullBlocks.isEmpty()) {
      byte[] whole = new byte[length];
      int at = 0;
      for (byte[] full : fullBlocks) {
        System.arraycopy(full, 0, whole, at, full.length);
        at += full.length;
      }
      System.arraycopy(block, 0, whole, at, used);
      fullBlocks.clear();
      block = whole;
      used = length;
    }
    return block;
  }

  int length() {
    return length;
  }

  /** Lets go of a large array too, so that one large event does not weigh on a connection. */
  void clear() {
    fullBlocks.clear();
    block = block.length > BLOCK ? NONE : block;
    used = 0;
    length = 0;
  }
}
