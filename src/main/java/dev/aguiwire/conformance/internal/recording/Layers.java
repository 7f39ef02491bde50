package dev.aguiwire.conformance.internal.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.json.internal.TextEncoding;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The compression and text encodings around a recording, taken off one at a time. */
final class Layers implements Closeable {

  private static final int MAX_GZIP_LAYERS = 4;

  private final CountingStream raw;
  private final Limits limits;
  private final List<GzipStream> gzipLayers = new ArrayList<>();
  private Lookahead in;
  private boolean transcoded;
  private boolean dechunked;
  private @Nullable TerminalNoise noise;

  Layers(InputStream raw, Limits limits) {
    this.raw = new CountingStream(raw);
    this.limits = limits;
    this.in = new Lookahead(this.raw, 1);
  }

  /** Takes off every layer that begins at the current place, and returns what is inside. */
  Lookahead decode() throws IOException {
    while (true) {
      byte[] start = in.head(TextEncoding.SIGNATURE_BYTES);
      Charset charset = transcoded ? UTF_8 : TextEncoding.charsetOf(start);
      int text = TextEncoding.pastMark(start, 0, start.length);
      if (in.has(0, "\u001F\u008B")) {
        gunzip();
      } else if (!charset.equals(UTF_8) && Signatures.isText(in, charset)) {
        transcoded = true;
        in = new Lookahead(new TranscodedStream(in, charset), in.line());
      } else if (text > 0) {
        in.consume(text);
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

  /** Reads what follows without a terminal's noise, and returns it. */
  Lookahead removeTerminalNoise() {
    if (noise == null) {
      noise = new TerminalNoise(in);
      in = new Lookahead(noise, in.line());
    }
    return in;
  }

  /** Goes on with a part of the text in place of the whole, and returns it. */
  Lookahead narrowTo(InputStream part, long line) {
    in = new Lookahead(part, line);
    return in;
  }

  /** Says what has been taken out of the text so far. */
  List<String> notes() {
    return noise == null ? List.of() : noise.notes();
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
}
