package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.Limit;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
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
  private static final int READ_AHEAD = 1 << 20;

  private final InputStream in;
  private final long room;
  private final ByteArrayOutputStream start = new ByteArrayOutputStream();
  private long count;

  private Pipe(InputStream in, long room) {
    this.in = in;
    this.room = room;
  }

  /** What is wrong with the source is left for whoever reads it to report. */
  static List<RecordingSource> split(RecordingSource source) {
    try {
      // A request and an event may come before the form is known.
      long room = 2L * source.limits().maxFrameBytes() + READ_AHEAD;
      return new Pipe(source.bytes().open(), room).parts(source);
    } catch (IOException | AgUiException | UncheckedIOException e) {
      return List.of(
          source.withBytes(
              () -> {
                throw e;
              }));
    }
  }

  private List<RecordingSource> parts(RecordingSource source) {
    try (RecordingReader reader = source.withBytes(() -> this).open()) {
      List<SavedExchange> exchanges = reader.exchanges();
      if (exchanges.size() > 1) {
        return source.parts(reader);
      } else if (count > room && exchanges.size() == 1) {
        return List.of(source.part(exchanges.get(0)));
      } else if (count > room) {
        throw source.limits().exceeded(Limit.FRAME_BYTES);
      }
    }
    InputStream whole = new SequenceInputStream(new ByteArrayInputStream(start.toByteArray()), in);
    return List.of(source.withBytes(() -> whole));
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    int read = in.read(target, offset, length);
    count += Math.max(read, 0);
    if (read > 0 && count <= room) {
      start.write(target, offset, read);
    }
    return read;
  }

  @Override
  public int available() throws IOException {
    return in.available();
  }
}
