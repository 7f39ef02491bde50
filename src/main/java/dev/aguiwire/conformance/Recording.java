package dev.aguiwire.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.DecodingException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.conformance.internal.recording.Form;
import dev.aguiwire.conformance.internal.recording.RecordedEvents;
import dev.aguiwire.conformance.internal.recording.RecordingFolder;
import dev.aguiwire.conformance.internal.recording.RecordingReader;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.conformance.internal.recording.Replay;
import dev.aguiwire.conformance.internal.recording.SavedRequest;
import dev.aguiwire.event.Event;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.Transcript;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * A saved stream of events, with the request that it answers if that was saved too.
 *
 * <p>Instances come from a file, a folder, a string, bytes or a stream. The form is told from the
 * content and never from the name: SSE, JSON Lines, JSON arrays and wrapping objects, protobuf or a
 * browser's HAR export; gzipped or not, in UTF-8 or UTF-16, with or without HTTP headers above it.
 * Events within a log, Markdown or other JSON are unwrapped, and {@link Report#notes()} says how.
 *
 * <p>Nothing is read until it is needed, and it is read again each time. The methods that read
 * throw {@link java.io.UncheckedIOException} if they cannot, and {@link AgUiException} for content
 * that is no recording or is past a limit. Instances are immutable, and safe to share between
 * threads unless they come {@linkplain #ofStream from a stream}.
 */
public final class Recording {
  private final RecordingSource source;

  private Recording(RecordingSource source) {
    this.source = source;
  }

  /**
   * Returns the recording in a file. {@code NAME.input.json} beside the file is its request. A name
   * that {@link #find} gives, such as {@code FILE#2}, is looked up at once.
   */
  public static Recording of(Path file) {
    return new Recording(RecordingSource.named(file, Limits.defaults()));
  }

  /** Returns the recording that the text is, under the name {@code (text)}. */
  public static Recording ofString(String text) {
    return new Recording(RecordingSource.ofBytes("(text)", text.getBytes(UTF_8)));
  }

  /** Returns the recording in a copy of the bytes, under the name that reports should give it. */
  public static Recording ofBytes(String name, byte[] bytes) {
    return new Recording(RecordingSource.ofBytes(requireNonNull(name), bytes.clone()));
  }

  /** Returns the recording in a stream. It can be read only once, which closes the stream. */
  public static Recording ofStream(String name, InputStream in) {
    return new Recording(RecordingSource.ofStream(requireNonNull(name), requireNonNull(in)));
  }

  /**
   * Returns the recordings in a file, or under a folder at any depth, in the order of their paths.
   * A HAR file or a log with several exchanges gives one for each, named {@code FILE#1}, {@code
   * FILE#2} and so on.
   *
   * <p>In a folder it leaves out {@code NAME.input.json}, {@code NAME.expected.json}, Markdown,
   * hidden files and {@code node_modules}. It also passes over a file whose content is no
   * recording, unless the name or a request beside it shows that it was meant for one.
   */
  public static List<Recording> find(Path fileOrFolder) {
    return find(fileOrFolder, file -> {});
  }

  /** As {@link #find(Path)}, and tells of each file that it passes over for its content. */
  public static List<Recording> find(Path fileOrFolder, Consumer<? super Path> passedOver) {
    return RecordingFolder.find(fileOrFolder, Limits.defaults(), passedOver).stream()
        .map(Recording::new)
        .toList();
  }

  /** Returns the name that reports give it, which for a file is its path. */
  public String name() {
    return source.name();
  }

  /** Returns this recording under another name. */
  public Recording withName(String name) {
    return new Recording(source.withName(requireNonNull(name)));
  }

  /** Returns the file that holds it, if one does. */
  public Optional<Path> path() {
    return Optional.ofNullable(source.path());
  }

  /** Returns the limits within which it is read. */
  public Limits limits() {
    return source.limits();
  }

  /** Returns this recording, to be read within other limits. */
  public Recording withLimits(Limits limits) {
    return new Recording(source.withLimits(requireNonNull(limits)));
  }

  /** Returns this recording as the answer to this request, whatever was saved with it. */
  public Recording withInput(RunAgentInput input) {
    byte[] json = Unbinder.toJson(input).toString().getBytes(UTF_8);
    return new Recording(source.withInput(limits -> SavedRequest.of("(request)", json, 1)));
  }

  /** Returns this recording as the answer to the request in a file, whatever was saved with it. */
  public Recording withInput(Path file) {
    return new Recording(source.withInput(requireNonNull(file)));
  }

  /** Returns this recording with a listener, which is told the size of each block that is read. */
  public Recording withProgress(LongConsumer bytesRead) {
    return new Recording(source.withProgress(requireNonNull(bytesRead)));
  }

  /**
   * Returns the events as recorded, decoded as by {@link AgUiJson#tolerant()}: chunks are not
   * expanded and order is not checked. For a recording that may be faulty, use the checker.
   *
   * @throws AgUiException if an event is malformed; its cause is the {@link DecodingException}
   */
  public List<Event> events() {
    List<Event> events = new ArrayList<>();
    forEachEvent(events::add);
    return Collections.unmodifiableList(events);
  }

  /** As {@link #events()}, but holds one event in memory at a time. */
  public void forEachEvent(Consumer<? super Event> action) {
    source.play(reader -> RecordedEvents.of(reader, codec(), action));
  }

  /**
   * Returns the request: the one given to {@link #withInput}, else the one beside the file, else
   * the one saved in it. For a request body, that is the content itself.
   *
   * @throws AgUiException if it is malformed; its cause is the {@link DecodingException}
   */
  public Optional<RunAgentInput> input() {
    try (RecordingReader reader = source.open()) {
      return Optional.ofNullable(reader.request())
          .map(saved -> RecordedEvents.decode(saved, codec()));
    }
  }

  /** Returns what the standard pipeline makes of it, as {@link #replay(Pipeline)} does. */
  public Transcript replay() {
    return replay(Pipeline.standard().withLimits(limits()));
  }

  /**
   * Returns the messages, state and run outcomes that a consumer ends with. It starts from the
   * {@linkplain #input() request}, else from the one that the first {@code RUN_STARTED} echoes,
   * else from nothing. A stream that is rejected or truncated keeps what was built before.
   *
   * @throws AgUiException if the request is malformed
   */
  public Transcript replay(Pipeline pipeline) {
    return Replay.of(source, pipeline);
  }

  /** Tells whether the content is a request body, and no stream at all. */
  public boolean isRequest() {
    try (RecordingReader reader = source.open()) {
      return reader.form() == Form.REQUEST;
    }
  }

  /** Returns the name. */
  @Override
  public String toString() {
    return name();
  }

  RecordingSource source() {
    return source;
  }

  private AgUiJson codec() {
    return AgUiJson.tolerant().withLimits(limits());
  }
}
