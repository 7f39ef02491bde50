package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.codec.internal.framing.FrameListener;
import dev.aguiwire.conformance.Recording;
import dev.aguiwire.conformance.internal.recording.HarArchive.Exchange;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Where a recording and its request are to be read from. Immutable; nothing is read until {@link
 * #open()}.
 *
 * @param name what reports call it
 * @param path the file that holds it, if one does
 * @param bytes gives its bytes, for the reader to close
 * @param givenRequest reads the request that takes the place of any saved with it
 * @param enclosingLine the line of the archive that holds it, or 0
 */
public record RecordingSource(
    String name,
    @Nullable Path path,
    Bytes bytes,
    Limits limits,
    Function<Limits, @Nullable SavedRequest> givenRequest,
    long enclosingLine) {

  /** Opens the bytes of a recording. */
  @FunctionalInterface
  public interface Bytes {
    InputStream open() throws IOException;
  }

  /** Returns the recording in a file, whose request is the one beside it if there is one. */
  public static RecordingSource of(Path file) {
    return new RecordingSource(
        file.toString(),
        file,
        () -> openFile(file),
        Limits.defaults(),
        limits -> {
          Path beside = RecordingFolder.requestBeside(file);
          return beside == null ? null : SavedRequest.read(beside, limits);
        },
        0);
  }

  /** Returns the recording in an array, which is not copied. */
  public static RecordingSource ofBytes(String name, byte[] bytes) {
    return of(name, () -> new ByteArrayInputStream(bytes));
  }

  /** Returns the recording in a stream, which can be read once and is closed with the reader. */
  public static RecordingSource ofStream(String name, InputStream in) {
    AtomicBoolean used = new AtomicBoolean();
    return of(
        name,
        () -> {
          if (used.getAndSet(true)) {
            throw new IllegalStateException(name + " is a stream, and has been read already");
          }
          return in;
        });
  }

  private static RecordingSource of(String name, Bytes bytes) {
    return new RecordingSource(name, null, bytes, Limits.defaults(), limits -> null, 0);
  }

  public RecordingSource withName(String name) {
    return new RecordingSource(name, path, bytes, limits, givenRequest, enclosingLine);
  }

  public RecordingSource withLimits(Limits limits) {
    return new RecordingSource(name, path, bytes, limits, givenRequest, enclosingLine);
  }

  public RecordingSource withInput(Path file) {
    return withInput(limits -> SavedRequest.read(file, limits));
  }

  public RecordingSource withInput(Function<Limits, @Nullable SavedRequest> request) {
    return new RecordingSource(name, path, bytes, limits, request, enclosingLine);
  }

  /** Returns a source that tells the size of each block that it reads. */
  public RecordingSource withProgress(LongConsumer progress) {
    Bytes observed =
        () ->
            new FilterInputStream(bytes.open()) {
              @Override
              public int read(byte[] target, int offset, int length) throws IOException {
                int count = super.read(target, offset, length);
                progress.accept(Math.max(count, 0));
                return count;
              }
            };
    return new RecordingSource(name, path, observed, limits, givenRequest, enclosingLine);
  }

  /** Returns a source that can be opened again and again, with a pipe's bytes kept in the spool. */
  public RecordingSource rereadable(Spool spool) throws IOException {
    if (path != null && Files.isRegularFile(path)) {
      return this;
    }
    try (InputStream in = bytes.open()) {
      spool.fill(in);
    }
    return new RecordingSource(name, path, spool::rewind, limits, givenRequest, enclosingLine);
  }

  /**
   * Tells the form, and returns a reader that stands before the first event.
   *
   * @throws NotARecordingException if the bytes hold neither events nor a request
   */
  public RecordingReader open() {
    try {
      InputStream in = bytes.open();
      try {
        return new RecordingReader(
            name, in, limits, () -> givenRequest.apply(limits), enclosingLine);
      } catch (IOException | RuntimeException e) {
        in.close();
        throw e;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Goes through the recording once: every feature that reads one does so here. */
  public void play(RecordingListener listener) {
    try (RecordingReader reader = open()) {
      FrameListener frames = listener.begin(reader);
      if (reader.form() == Form.EMPTY) {
        listener.empty(Finding.of(Rule.RUN_ENDS_WITH_TERMINAL_EVENT, "the file is empty"));
      }
      try {
        reader.read(frames);
      } catch (SyntaxException | NotARecordingException damage) {
        listener.broken(damage);
      }
    }
  }

  /** Returns this source as the public type, whose constructor must not be public for that. */
  public Recording toRecording() {
    try {
      Constructor<Recording> wrap = Recording.class.getDeclaredConstructor(RecordingSource.class);
      wrap.setAccessible(true);
      return wrap.newInstance(this);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Recording wraps no source", e);
    }
  }

  /**
   * Returns one source for each exchange of a HAR file that has several, and otherwise this one.
   * What is wrong with a file is left for whoever reads it to report.
   */
  public List<RecordingSource> split() {
    try {
      return path != null && Files.isRegularFile(path) ? parts() : List.of(this);
    } catch (AgUiException | UncheckedIOException e) {
      return List.of(this);
    }
  }

  List<RecordingSource> parts() {
    try (RecordingReader reader = open()) {
      if (!reader.isArchive() || reader.exchanges().size() == 1) {
        return List.of(this);
      }
      List<RecordingSource> parts = new ArrayList<>();
      for (Exchange exchange : reader.exchanges()) {
        parts.add(
            new RecordingSource(
                name + "#" + (parts.size() + 1),
                path,
                () -> new ByteArrayInputStream(exchange.body()),
                limits,
                unused -> exchange.request(),
                exchange.line()));
      }
      return parts;
    }
  }

  static InputStream openFile(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new FileSystemException(file.toString(), null, "is a folder, not a file");
    }
    return Files.newInputStream(file);
  }
}
