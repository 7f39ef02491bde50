package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The compression and text encodings around a recording, taken off one at a time. */
final class Layers implements Closeable {
  private static final String UTF_8_MARK = "\u00EF\u00BB\u00BF";
  private static final int MAX_GZIP_LAYERS = 4;

  private final CountingStream raw;
  private final Limits limits;
  private final List<GzipStream> gzipLayers = new ArrayList<>();
  private Lookahead in;
  private boolean transcoded;
  private boolean dechunked;

  Layers(InputStream raw, Limits limits) {
    this.raw = new CountingStream(raw);
    this.limits = limits;
    this.in = new Lookahead(this.raw, 1);
  }

  /** Takes off every layer that begins at the current place, and returns what is inside. */
  Lookahead decode() throws IOException {
    while (true) {
      Charset wide = transcoded ? null : wideCharset();
      if (in.has(0, "\u001F\u008B")) {
        gunzip();
      } else if (wide != null) {
        transcoded = true;
        in = new Lookahead(new TranscodedStream(in, wide), in.line());
      } else if (in.has(0, UTF_8_MARK)) {
        in.consume(UTF_8_MARK.length());
      } else {
        return in;
      }
    }
  }

  /** Reads what follows as an HTTP body that still has its chunk sizes, if it does. */
  void removeChunkSizes() throws IOException {
    if (!dechunked && ChunkedStream.isAt(in)) {
      dechunked = true;
      in = new Lookahead(new ChunkedStream(in), in.line() + 1);
    }
  }

  /** Throws if the data ended because a compressed layer is cut short or corrupt. */
  void requireIntact() {
    for (GzipStream layer : gzipLayers) {
      SyntaxException damage = layer.damage();
      if (damage != null) {
        throw damage;
      }
    }
  }

  /** Throws if what could not be read is a gzip bomb or a damaged gzip, the better explanation. */
  void explainByCompression() throws IOException {
    if (!gzipLayers.isEmpty()) {
      in.transferTo(OutputStream.nullOutputStream());
      requireIntact();
    }
  }

  @Override
  public void close() throws IOException {
    for (GzipStream layer : gzipLayers) {
      layer.close();
    }
  }

  private void gunzip() {
    if (gzipLayers.size() == MAX_GZIP_LAYERS) {
      throw new NotARecordingException("it is gzipped more than " + MAX_GZIP_LAYERS + " times");
    }
    GzipStream layer = new GzipStream(in, raw, limits);
    gzipLayers.add(layer);
    in = new Lookahead(layer, in.line());
  }

  private @Nullable Charset wideCharset() throws IOException {
    if (in.has(0, "\u00FF\u00FE")) {
      return in.has(2, "\0\0") ? Charset.forName("UTF-32LE") : StandardCharsets.UTF_16LE;
    }
    if (in.has(0, "\u00FE\u00FF")) {
      return StandardCharsets.UTF_16BE;
    }
    if (in.has(0, "\0\0\u00FE\u00FF\0")) {
      return Charset.forName("UTF-32BE");
    }
    // With no mark: every form of text begins in ASCII, so every other byte is zero.
    if (alternatesWithZero(0)) {
      return StandardCharsets.UTF_16LE;
    }
    return alternatesWithZero(1) ? StandardCharsets.UTF_16BE : null;
  }

  private boolean alternatesWithZero(int characterAt) throws IOException {
    for (int i = 0; i < 6; i += 2) {
      if (in.peek(i + characterAt) <= 0 || in.peek(i + 1 - characterAt) != 0) {
        return false;
      }
    }
    return true;
  }
}
