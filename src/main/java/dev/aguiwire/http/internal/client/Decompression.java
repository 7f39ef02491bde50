package dev.aguiwire.http.internal.client;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** The plain bytes of a body that a server or proxy compressed, each as soon as it has come. */
public final class Decompression extends BlockInputStream {
  public static final Set<String> CODINGS = Set.of("gzip", "x-gzip", "deflate");

  /** The bytes as they were sent. */
  public interface Source {
    int read(byte[] buffer, int offset, int length) throws CallFailure;
  }

  private final boolean gzip;
  private final Source source;
  private @Nullable InputStream plain;
  private @Nullable CallFailure failure;

  public Decompression(String coding, Source source) {
    this.gzip = !coding.equals("deflate");
    this.source = source;
  }

  /** A body that stops short ends like a plain one, and its run is then judged by its events. */
  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int count;
    try {
      if (plain == null) {
        plain = gzip ? new GZIPInputStream(new Sent()) : new InflaterInputStream(new Sent());
      }
      count = plain.read(buffer, offset, length);
    } catch (EOFException stoppedShort) {
      count = -1;
    }
    // GZIPInputStream takes any failure between two members for the end.
    if (count < 0 && failure != null) {
      throw failure;
    }
    return count;
  }

  private final class Sent extends BlockInputStream {
    @Override
    public int read(byte[] buffer, int offset, int length) throws CallFailure {
      try {
        return source.read(buffer, offset, length);
      } catch (CallFailure broken) {
        failure = broken;
        throw broken;
      }
    }

    /** Otherwise GZIPInputStream does not wait for a further member. */
    @Override
    public int available() {
      return 1;
    }
  }
}
