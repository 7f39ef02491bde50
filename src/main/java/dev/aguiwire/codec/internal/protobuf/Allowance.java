package dev.aguiwire.codec.internal.protobuf;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;

/**
 * The limits on one event, applied to its JSON form as that is built. Two bytes of protobuf can
 * stand for a whole object, so the frame's own length says little about the memory that it takes.
 */
final class Allowance {
  private final Limits limits;
  private long length;

  Allowance(Limits limits) {
    this.limits = limits;
  }

  /** Returns the characters counted so far, which leave out what is still being read. */
  long length() {
    return length;
  }

  /** Sets the count, so that a finished value's length replaces what its parts had added. */
  void reachLength(long total) {
    if (total > limits.maxFrameBytes()) {
      throw limits.exceeded(Limit.FRAME_BYTES);
    }
    length = total;
  }

  void reachDepth(int depth) {
    if (depth > limits.maxDepth()) {
      throw limits.exceeded(Limit.NESTING_DEPTH);
    }
  }
}
