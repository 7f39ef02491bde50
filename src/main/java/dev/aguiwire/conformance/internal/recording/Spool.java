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
import org.jspecify.annotations.Nullable;

/** Keeps a stream so that it can be read twice: its start in memory, the rest in a private file. */
public final class Spool implements Closeable {
  private static final int IN_MEMORY = 4 << 20;

  private byte[] start = new byte[0];
  private @Nullable FileChannel rest;

  void fill(InputStream in) throws IOException {
    start = in.readNBytes(IN_MEMORY);
    if (start.length == IN_MEMORY) {
      rest =
          FileChannel.open(
              Files.createTempFile("agui", ".json"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
      in.transferTo(Channels.newOutputStream(rest));
    }
  }

  /** Returns a stream from the beginning, after which no earlier one may be used. */
  InputStream rewind() throws IOException {
    InputStream head = new ByteArrayInputStream(start);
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
