package dev.aguiwire.codec.internal.framing;

import dev.aguiwire.codec.Limits;

/** Makes a frame of each line that is not blank. */
final class JsonLinesSplitter extends LineSplitter {
  JsonLinesSplitter(Limits limits, FrameListener listener) {
    super(limits, listener);
  }

  @Override
  void line(byte[] bytes, int from, int to, long number) {
    for (int i = from; i < to; i++) {
      if (bytes[i] != ' ' && bytes[i] != '\t') {
        checkLength(to - from);
        deliver(bytes, from, to, number);
        return;
      }
    }
  }

  @Override
  void release() {}

  @Override
  void end() {}
}
