package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Expands gzip within the limit. Damage ends the stream and is kept for afterwards, so that every
 * event before it is still delivered.
 */
final class GzipStream extends BlockStream {
  /** Output so small is harmless whatever its ratio. */
  private static final long FREE_BYTES = 1 << 20;

  private final InputStream compressed;
  private final CountingStream file;
  private final Limits limits;
  private @Nullable GZIPInputStream expanded;
  private @Nullable SyntaxException damage;
  private long produced;

  /** The ratio is taken against {@code file}, so that layers within layers do not multiply it. */
  GzipStream(InputStream compressed, CountingStream file, Limits limits) {
    this.compressed = compressed;
    this.file = file;
    this.limits = limits;
  }

  @Nullable SyntaxException damage() {
    return damage;
  }

  @Override
  int readBlock(byte[] target, int offset, int length) throws IOException {
    int count = damage == null ? expand(target, offset, length) : -1;
    produced += Math.max(count, 0);
    if (produced > FREE_BYTES && produced > file.count() * limits.maxGzipExpansion()) {
      throw limits.exceeded(Limit.GZIP_EXPANSION);
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    if (expanded != null) {
      expanded.close();
    }
  }

  private int expand(byte[] target, int offset, int length) throws IOException {
    try {
      if (expanded == null) {
        expanded = new GZIPInputStream(compressed, 8192);
      }
      return expanded.read(target, offset, length);
    } catch (EOFException e) {
      damage =
          new SyntaxException("more gzip data", "the end of the file", "the file is cut short");
    } catch (ZipException e) {
      damage = new SyntaxException("gzip data", "bytes that do not expand", "the file is corrupt");
    }
    return -1;
  }
}
