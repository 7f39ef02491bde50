package dev.aguiwire.conformance.internal.recording;

import java.io.IOException;
import java.io.InputStream;

/** A stream that is defined by how it reads a block. */
abstract class BlockStream extends InputStream {
  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return readBlock(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public final int read(byte[] target, int offset, int length) throws IOException {
    return length == 0 ? 0 : readBlock(target, offset, length);
  }

  /** Reads at least one byte and returns how many, or returns -1 at the end. */
  abstract int readBlock(byte[] target, int offset, int length) throws IOException;
}
