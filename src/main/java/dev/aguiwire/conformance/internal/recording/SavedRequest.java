package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.internal.framing.Frame;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The request that a recording answers, as JSON that nobody has validated yet.
 *
 * @param source the name of the file that holds it
 * @param frame its text, in UTF-8
 */
public record SavedRequest(String source, Frame frame) {

  /** Reads a request file, which may be gzipped, in UTF-16, or begin with a byte order mark. */
  public static SavedRequest read(Path file, Limits limits) {
    try (InputStream raw = Files.newInputStream(file);
        Layers layers = new Layers(raw, limits)) {
      InputStream text = layers.decode();
      byte[] json = text.readNBytes(limits.maxRequestBytes());
      if (text.read() >= 0) {
        throw limits.exceeded(Limit.REQUEST_BYTES);
      }
      return of(file.toString(), json, 1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the request whose JSON begins at {@code line} of {@code source}. */
  public static SavedRequest of(String source, byte[] json, long line) {
    return new SavedRequest(source, Frame.of(json, 0, json.length, line));
  }
}
