package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameListener;
import dev.aguiwire.codec.internal.framing.FrameSplitter;
import dev.aguiwire.conformance.internal.recording.HarArchive.Exchange;
import dev.aguiwire.conformance.internal.recording.ObjectSurvey.Kind;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a recording. The form and the request are known before the first frame. Failures of
 * input and output are thrown as {@link UncheckedIOException}.
 */
public final class RecordingReader implements AutoCloseable {
  private static final int MAX_DONE_LENGTH = 16;

  private final String source;
  private final InputStream raw;
  private final Limits limits;
  private final Layers layers;
  private final FormDetector layout;
  private final Spool spool = new Spool();
  private final Supplier<@Nullable SavedRequest> givenRequest;

  /** The line of an archive that holds this whole recording, or 0 if it is a file of its own. */
  private final long enclosingLine;

  private Lookahead in;
  private @Nullable List<Exchange> exchanges;
  private @Nullable SavedRequest request;
  private boolean requestSought;
  private @Nullable SavedRequest inside;
  private boolean insideSought;

  RecordingReader(
      String source,
      InputStream raw,
      Limits limits,
      Supplier<@Nullable SavedRequest> givenRequest,
      long enclosingLine)
      throws IOException {
    this.source = source;
    this.raw = raw;
    this.limits = limits;
    this.givenRequest = givenRequest;
    this.enclosingLine = enclosingLine;
    this.layers = new Layers(raw, limits);
    this.layout = FormDetector.of(source, layers, limits);
    this.in = layout.events();
  }

  /** Tells whether a frame is the {@code [DONE]} with which OpenAI's streams end. */
  public static boolean isDone(Frame frame) {
    return frame.length() <= MAX_DONE_LENGTH && isDone(frame.text());
  }

  public static boolean isDone(String frame) {
    String text = frame.strip();
    return text.equals("[DONE]") || text.equals("\"[DONE]\"");
  }

  /** Returns the form; for a HAR file, that of its first response. */
  public Form form() {
    if (!isArchive()) {
      return layout.form();
    }
    try (RecordingReader first = open(exchanges().get(0))) {
      return first.form();
    }
  }

  /**
   * Returns the request: for a request body, itself; otherwise the one that was given, else the one
   * beside the file, else the one saved in it. Ask before {@link #read}.
   */
  public @Nullable SavedRequest request() {
    if (!requestSought) {
      requestSought = true;
      request = layout.form() == Form.REQUEST ? null : givenRequest.get();
      request = request == null ? requestInside() : request;
    }
    return request;
  }

  /** Returns the request saved in the file itself. Ask before {@link #read}. */
  public @Nullable SavedRequest requestInside() {
    if (!insideSought) {
      insideSought = true;
      inside = seekInside();
    }
    return inside;
  }

  public Container container() {
    if (layout.form() != Form.JSON || isArchive()) {
      return Container.NONE;
    }
    if (layout.openArrays() > 0) {
      return Container.ARRAY;
    }
    return layout.firstObject() == Kind.WRAPPER ? Container.WRAPPER : Container.NONE;
  }

  /**
   * Gives the listener every frame, with the line of the file on which it begins.
   *
   * @throws dev.aguiwire.codec.SyntaxException after the last whole frame, if the gzip or the JSON
   *     around the events is cut short or broken
   */
  public void read(FrameListener listener) {
    insideSought = true;
    try {
      if (isArchive()) {
        readExchanges(listener);
      } else if (layout.form() == Form.JSON) {
        new JsonContainers(in, limits, layout.firstObject() == Kind.WRAPPER)
            .read(layout.openArrays(), placed(listener, 0));
      } else if (layout.form() != Form.EMPTY && layout.form() != Form.REQUEST) {
        split(placed(listener, in.line() - 1));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    layers.requireIntact();
  }

  @Override
  public void close() {
    try (raw;
        layers;
        spool) {
      exchanges = null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean isArchive() {
    return layout.firstObject() == Kind.HAR && enclosingLine == 0;
  }

  List<Exchange> exchanges() {
    if (exchanges == null) {
      try {
        exchanges = HarArchive.read(source, in, limits);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return exchanges;
  }

  private @Nullable SavedRequest seekInside() {
    if (isArchive()) {
      // No one request stands for several exchanges.
      return exchanges().size() == 1 ? exchanges().get(0).request() : null;
    }
    if (layout.request() != null || layout.firstObject() != Kind.WRAPPER) {
      return layout.request();
    }
    // The request may come after the events, as it does when keys are sorted.
    try {
      long line = in.line();
      spool.fill(in);
      SavedRequest found =
          new JsonContainers(new Lookahead(spool.rewind(), line), limits, true).findRequest(source);
      in = new Lookahead(spool.rewind(), line);
      return found;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void readExchanges(FrameListener listener) {
    Form form = form();
    for (Exchange exchange : exchanges()) {
      try (RecordingReader body = open(exchange)) {
        if ((body.form() == Form.PROTOBUF) != (form == Form.PROTOBUF)) {
          throw new NotARecordingException(
              "it is a HAR file with both protobuf and JSON responses, which are not one stream");
        }
        body.read(listener);
      }
    }
  }

  private RecordingReader open(Exchange exchange) {
    try {
      InputStream body = new ByteArrayInputStream(exchange.body());
      return new RecordingReader(source, body, limits, exchange::request, exchange.line());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void split(FrameListener listener) throws IOException {
    FrameSplitter splitter = FrameSplitter.of(layout.form().wireFormat(), limits, listener);
    byte[] block = new byte[64 * 1024];
    for (int count; (count = in.read(block, 0, block.length)) >= 0; ) {
      splitter.feed(block, 0, count);
    }
    splitter.finish();
  }

  /** Turns lines of the body into lines of the file. */
  private FrameListener placed(FrameListener listener, long linesAbove) {
    if (layout.form() == Form.PROTOBUF || (enclosingLine == 0 && linesAbove == 0)) {
      return listener;
    }
    LongUnaryOperator inFile = line -> enclosingLine > 0 ? enclosingLine : line + linesAbove;
    return new FrameListener() {
      @Override
      public void frame(Frame frame) {
        listener.frame(frame.atLine(inFile.applyAsLong(frame.line())));
      }

      @Override
      public void strayLine(long line, String text) {
        listener.strayLine(inFile.applyAsLong(line), text);
      }
    };
  }
}
