package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.codec.internal.framing.FrameListener;
import dev.aguiwire.conformance.Recording;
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
import java.util.function.Consumer;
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
 * @param exchange the part of a file that it is, if it is not the whole
 * @param isAsSent whether the bytes are a response's own, so that nothing in them is wrapping
 * @param notes hears what was unwrapped or passed over, each time that it is played
 */
public record RecordingSource(
    String name,
    @Nullable Path path,
    Bytes bytes,
    Limits limits,
    Function<Limits, @Nullable SavedRequest> givenRequest,
    @Nullable SavedExchange exchange,
    boolean isAsSent,
    Consumer<String> notes) {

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
        null,
        false,
        note -> {});
  }

  /**
   * As {@link #of(Path)}, but reads a name such as {@code FILE#2}, unless a file has that very
   * name, as the second of the recordings in FILE.
   */
  public static RecordingSource named(Path path, Limits limits) {
    String name = String.valueOf(path.getFileName());
    int hash = name.lastIndexOf('#');
    Path file = hash > 0 ? path.resolveSibling(name.substring(0, hash)) : null;
    if (file == null
        || !name.substring(hash).matches("#\\d{1,9}")
        || Files.exists(path)
        || !Files.isRegularFile(file)) {
      return of(path).withLimits(limits);
    }
    int number = Integer.parseInt(name.substring(hash + 1));
    List<RecordingSource> parts = of(file).withLimits(limits).parts();
    if (number < 1 || number > parts.size()) {
      String held = parts.size() == 1 ? "only #1" : "#1 to #" + parts.size();
      throw new UncheckedIOException(
          new FileSystemException(
              path.toString(), null, "no such recording; the file holds " + held));
    }
    return parts.get(number - 1).withName(path.toString());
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
    return new RecordingSource(
        name, null, bytes, Limits.defaults(), limits -> null, null, false, note -> {});
  }

  public RecordingSource withName(String name) {
    return new RecordingSource(name, path, bytes, limits, givenRequest, exchange, isAsSent, notes);
  }

  RecordingSource withBytes(Bytes bytes) {
    return new RecordingSource(name, path, bytes, limits, givenRequest, exchange, isAsSent, notes);
  }

  public RecordingSource withLimits(Limits limits) {
    return new RecordingSource(name, path, bytes, limits, givenRequest, exchange, isAsSent, notes);
  }

  public RecordingSource withNotes(Consumer<String> notes) {
    return new RecordingSource(name, path, bytes, limits, givenRequest, exchange, isAsSent, notes);
  }

  /** Returns this source as a response that has just come off the wire. */
  public RecordingSource asSent() {
    return new RecordingSource(name, path, bytes, limits, givenRequest, exchange, true, notes);
  }

  /** Returns one exchange of this source's file as a recording of its own. */
  public RecordingSource part(SavedExchange part) {
    Bytes body = () -> new ByteArrayInputStream(part.body());
    return new RecordingSource(name, path, body, limits, unused -> null, part, true, notes);
  }

  public RecordingSource withInput(Path file) {
    return withInput(limits -> SavedRequest.read(file, limits));
  }

  public RecordingSource withInput(Function<Limits, @Nullable SavedRequest> request) {
    return new RecordingSource(name, path, bytes, limits, request, exchange, isAsSent, notes);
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
    return new RecordingSource(
        name, path, observed, limits, givenRequest, exchange, isAsSent, notes);
  }

  /** Returns a source that can be opened again and again, with a pipe's bytes kept in the spool. */
  public RecordingSource rereadable(Spool spool) throws IOException {
    if (path != null && Files.isRegularFile(path)) {
      return this;
    }
    try (InputStream in = bytes.open()) {
      spool.fill(in);
    }
    return new RecordingSource(
        name, path, spool::rewind, limits, givenRequest, exchange, isAsSent, notes);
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
        return new RecordingReader(this, in);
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
        reader.read(frames, listener::nextRequest);
      } catch (SyntaxException | NotARecordingException damage) {
        listener.broken(damage);
      }
      for (String note : reader.notes()) {
        listener.note(note);
        notes.accept(note);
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
   * Returns one source for each exchange of a file that has several, and otherwise this one. What
   * is wrong with a file is left for whoever reads it to report.
   */
  public List<RecordingSource> split() {
    try {
      return exchange == null && path != null && Files.isRegularFile(path)
          ? parts()
          : List.of(this);
    } catch (AgUiException | UncheckedIOException e) {
      return List.of(this);
    }
  }

  /** As {@link #split()}, and splits a pipe too, whose parts can then be read only once. */
  public List<RecordingSource> splitOnce() {
    boolean isPipe = exchange == null && (path == null || !Files.isRegularFile(path));
    return isPipe ? Pipe.split(this) : split();
  }

  /** Returns one source for each exchange, of a source that can be read again. */
  public List<RecordingSource> parts() {
    try (RecordingReader reader = open()) {
      return parts(reader);
    }
  }

  public List<RecordingSource> parts(RecordingReader reader) {
    if (reader.exchanges().size() <= 1) {
      return List.of(this);
    }
    List<RecordingSource> parts = new ArrayList<>();
    for (SavedExchange each : reader.exchanges()) {
      parts.add(part(each).withName(name + "#" + (parts.size() + 1)));
    }
    return parts;
  }

  static InputStream openFile(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new FileSystemException(file.toString(), null, "is a folder, not a file");
    }
    return Files.newInputStream(file);
  }
}
