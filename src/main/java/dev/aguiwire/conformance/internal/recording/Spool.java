package dev.aguiwire.conformance.internal.recording;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps a stream so that it can be read twice: its start in memory, the rest in a private file. */
public final class Spool implements Closeable {
  private static final int IN_MEMORY = 4 << 20;

  private byte[] start = new byte[0];
  private int held;
  private @Nullable FileChannel rest;

  void fill(InputStream in) throws IOException {
    byte[] block = new byte[64 * 1024];
    for (int count; (count = in.read(block)) >= 0; ) {
      append(block, 0, count);
    }
  }

  void append(byte[] bytes, int offset, int length) throws IOException {
    if (rest == null && length <= IN_MEMORY - held) {
      if (held + length > start.length) {
        start = Arrays.copyOf(start, Math.min(IN_MEMORY, 2 * (held + length)));
      }
      System.arraycopy(bytes, offset, start, held, length);
      held += length;
      return;
    }
    if (rest == null) {
      rest =
          FileChannel.open(
              Files.createTempFile("agui", ".json"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    Channels.newOutputStream(rest).write(bytes, offset, length);
  }

  /** Returns a last stream from the beginning, which closes the spool when it is closed. */
  InputStream drain() throws IOException {
    InputStream head = new ByteArrayInputStream(start, 0, held);
    return rest == null
        ? head
        : new SequenceInputStream(head, Channels.newInputStream(rest.position(0)));
  }

  /** Returns a stream from the beginning, after which no earlier one may be used. */
  InputStream rewind() throws IOException {
    InputStream head = new ByteArrayInputStream(start, 0, held);
    if (rest == null) {
      return head;
    }
    // The sequence closes each stream that it exhausts, and the channel must outlive that.
    return new SequenceInputStream(
        head, new CountingStream(Channels.newInputStream(rest.position(0))));
  }

  @Override
  public void close() throws IOException {
    if (rest != null) {
      rest.close();
    }
  }
}
