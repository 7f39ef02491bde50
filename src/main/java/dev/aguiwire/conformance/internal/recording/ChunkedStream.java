package dev.aguiwire.conformance.internal.recording;

import java.io.IOException;

/** An HTTP body without its chunk sizes, which {@code curl --raw} and packet captures keep. */
final class ChunkedStream extends BlockStream {
  private static final int MAX_DIGITS = 8;
  private static final int MAX_SIZE_LINE = 256;

  private final Lookahead in;
  private long remaining;
  private boolean ended;

  ChunkedStream(Lookahead in) {
    this.in = in;
  }

  /** Tells whether the next line is the size of a chunk. */
  static boolean isAt(Lookahead in) throws IOException {
    return digits(in) > 0;
  }

  @Override
  int readBlock(byte[] target, int offset, int length) throws IOException {
    if (remaining == 0 && !ended) {
      readSize();
    }
    int count = ended ? -1 : in.read(target, offset, (int) Math.min(length, remaining));
    remaining -= Math.max(count, 0);
    return count;
  }

  private void readSize() throws IOException {
    in.consume(in.pastLineBreak(0));
    int digits = digits(in);
    if (digits == 0) {
      // The sizes no longer fit, as after an edit: pass the rest on, for the reader to judge.
      remaining = Long.MAX_VALUE;
      return;
    }
    remaining = Long.parseLong(in.text(0, digits), 16);
    ended = remaining == 0;
    in.consume(in.pastLineBreak(in.lineEnd(0, MAX_SIZE_LINE)));
  }

  private static int digits(Lookahead in) throws IOException {
    int count = 0;
    while (count < MAX_DIGITS && Character.digit(in.peek(count), 16) >= 0) {
      count++;
    }
    int next = in.peek(count);
    return next == '\r' || next == '\n' || next == ';' ? count : 0;
  }
}
