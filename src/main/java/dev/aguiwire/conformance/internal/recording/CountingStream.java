package dev.aguiwire.conformance.internal.recording;

import java.io.IOException;
import java.io.InputStream;

/** Counts the bytes that are read through it. */
final class CountingStream extends BlockStream {
  private final InputStream in;
  private long count;

  CountingStream(InputStream in) {
    this.in = in;
  }

  long count() {
    return count;
  }

  @Override
  int readBlock(byte[] target, int offset, int length) throws IOException {
    int read = in.read(target, offset, length);
    count += Math.max(read, 0);
    return read;
  }
}
