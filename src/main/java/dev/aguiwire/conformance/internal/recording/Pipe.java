package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.AgUiException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * Splits a source that can be read only once into its exchanges, as a file is. It keeps the bytes
 * from which the form was told, so that a plain stream is still read as it arrives.
 */
final class Pipe extends InputStream {
  private final InputStream in;
  private final Spool start = new Spool();

  private Pipe(InputStream in) {
    this.in = in;
  }

  /** What is wrong with the source is left for whoever reads it to report. */
  static List<RecordingSource> split(RecordingSource source) {
    try {
      return new Pipe(source.bytes().open()).parts(source);
    } catch (IOException | AgUiException | UncheckedIOException e) {
      return List.of(
          source.withBytes(
              () -> {
                throw e;
              }));
    }
  }

  private List<RecordingSource> parts(RecordingSource source) throws IOException {
    boolean handedOn = false;
    try (RecordingReader reader = source.withBytes(() -> this).open()) {
      if (reader.exchanges().size() > 1) {
        return source.parts(reader);
      }
      InputStream whole = new SequenceInputStream(start.drain(), in);
      handedOn = true;
      return List.of(source.withBytes(() -> whole));
    } finally {
      if (!handedOn) {
        start.close();
        in.close();
      }
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    int read = in.read(target, offset, length);
    if (read > 0) {
      start.append(target, offset, read);
    }
    return read;
  }

  @Override
  public int available() throws IOException {
    return in.available();
  }
}
