package dev.aguiwire.conformance.internal.recording;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameListener;
import dev.aguiwire.codec.internal.framing.FrameSplitter;
import dev.aguiwire.conformance.internal.recording.ObjectSurvey.Kind;
import dev.aguiwire.internal.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a recording. The form and the request are known before the first frame. Failures of
 * input and output are thrown as {@link UncheckedIOException}.
 */
public final class RecordingReader implements AutoCloseable {
  private static final int MAX_DONE_LENGTH = 16;

  private final RecordingSource source;
  private final InputStream raw;
  private final Layers layers;
  private final FormDetector detected;
  private final Spool spool = new Spool();
  private final List<String> notes;
  private Lookahead in;
  private @Nullable SavedRequest request;
  private boolean requestSought;
  private @Nullable SavedRequest inside;
  private boolean insideSought;
  private boolean sawStrayLine;

  RecordingReader(RecordingSource source, InputStream raw) throws IOException {
    this.source = source;
    this.raw = raw;
    this.layers = new Layers(raw, source.limits());
    this.detected = FormDetector.of(source, layers);
    this.in = detected.events();
    this.notes = new ArrayList<>(detected.notes());
  }

  /** Tells whether a frame is the {@code [DONE]} with which OpenAI's streams end. */
  public static boolean isDone(Frame frame) {
    return frame.length() <= MAX_DONE_LENGTH && isDone(frame.text());
  }

  public static boolean isDone(String frame) {
    String text = frame.strip();
    return text.equals("[DONE]") || text.equals("\"[DONE]\"");
  }

  /** Returns the form; for a file with several streams in it, that of the first. */
  public Form form() {
    if (detected.exchanges() == null) {
      // A body that was not saved is no empty stream.
      return detected.form() == Form.EMPTY && damage() != null ? Form.SSE : detected.form();
    }
    List<SavedExchange> all = exchanges();
    SavedExchange first =
        all.stream().filter(each -> each.damage() == null).findFirst().orElse(all.get(0));
    try (RecordingReader body = source.part(first).open()) {
      return body.form();
    }
  }

  /**
   * Returns the request: for a request body, itself; otherwise the one that was given, else the one
   * beside the file, else the one saved in it. Ask before {@link #read}.
   */
  public @Nullable SavedRequest request() {
    if (!requestSought) {
      requestSought = true;
      request =
          detected.form() == Form.REQUEST ? null : source.givenRequest().apply(source.limits());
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

  /** Returns the exchanges that were taken out of a file to make this recording, if any were. */
  public List<SavedExchange> exchanges() {
    SavedExchange own = source.exchange();
    return own != null ? List.of(own) : requireNonNullElse(detected.exchanges(), List.of());
  }

  public Container container() {
    if (detected.form() != Form.JSON || detected.exchanges() != null) {
      return Container.NONE;
    }
    if (detected.openArrays() > 0) {
      return Container.ARRAY;
    }
    return detected.firstObject() == Kind.WRAPPER ? Container.WRAPPER : Container.NONE;
  }

  /** Says what was unwrapped or passed over. All is known only after {@link #read}. */
  public List<String> notes() {
    Set<String> all = new LinkedHashSet<>(notes);
    for (SavedExchange exchange : exchanges()) {
      if (exchange.note() != null) {
        all.add(exchange.note());
      }
    }
    all.addAll(layers.notes());
    return List.copyOf(all);
  }

  /** Notes the first line that SSE has a client ignore, for a listener that has no findings. */
  public void noteStrayLine(long line, String text) {
    if (!sawStrayLine) {
      sawStrayLine = true;
      notes.add(
          "warning: line "
              + line
              + " is no SSE field, so it is ignored with any like it: "
              + Text.quote(text));
    }
  }

  /**
   * Gives the listener every frame, with the line of the file on which it begins.
   *
   * @throws dev.aguiwire.codec.SyntaxException after the last whole frame, if the gzip or the JSON
   *     around the events is cut short or broken
   * @throws NotARecordingException likewise, if an export lacks some or all of a response
   */
  public void read(FrameListener listener) {
    read(listener, next -> {});
  }

  /** As {@link #read(FrameListener)}, and tells of each request where there are several. */
  void read(FrameListener listener, Consumer<SavedRequest> nextRequest) {
    insideSought = true;
    try {
      if (detected.exchanges() != null) {
        readExchanges(listener, nextRequest);
      } else if (detected.form() == Form.JSON) {
        new JsonContainers(in, source.limits(), detected.firstObject() == Kind.WRAPPER)
            .read(detected.openArrays(), new InFile(listener, 0));
      } else if (detected.form() != Form.EMPTY && detected.form() != Form.REQUEST) {
        split(new InFile(listener, in.line() - 1));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    layers.requireIntact();
    String damage = damage();
    if (damage != null) {
      throw NotARecordingException.unclear(damage);
    }
  }

  @Override
  public void close() {
    try (raw;
        layers;
        spool) {
      request = null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean quotesEvents() {
    return detected.quotesEvents();
  }

  private @Nullable String damage() {
    SavedExchange own = source.exchange();
    return own == null ? null : own.damage();
  }

  private @Nullable SavedRequest seekInside() {
    List<SavedExchange> exchanges = exchanges();
    if (exchanges.size() > 1) {
      return null; // No one request stands for several exchanges.
    } else if (!exchanges.isEmpty() && exchanges.get(0).request() != null) {
      return exchanges.get(0).request();
    } else if (detected.request() != null || detected.firstObject() != Kind.WRAPPER) {
      return detected.request();
    }
    // The request may come after the events, as it does when keys are sorted.
    try {
      long line = in.line();
      spool.fill(in);
      SavedRequest found =
          new JsonContainers(new Lookahead(spool.rewind(), line), source.limits(), true)
              .findRequest(source.name());
      in = new Lookahead(spool.rewind(), line);
      return found;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Half a run before the next would be blamed on the producer, so a damaged one is left out. */
  private void readExchanges(FrameListener listener, Consumer<SavedRequest> nextRequest) {
    Form form = form();
    List<SavedExchange> all = exchanges();
    String damage = null;
    for (int i = 0; i < all.size(); i++) {
      SavedExchange exchange = all.get(i);
      if (all.size() > 1 && exchange.damage() != null) {
        damage = damage == null ? "exchange #" + (i + 1) + ": " + exchange.damage() : damage;
        continue;
      } else if (all.size() > 1 && exchange.request() != null) {
        nextRequest.accept(exchange.request());
      }
      try (RecordingReader body = source.part(exchange).open()) {
        if ((body.form() == Form.PROTOBUF) != (form == Form.PROTOBUF)) {
          throw new NotARecordingException(
              "it is a HAR file with both protobuf and JSON responses, which are not one stream");
        }
        body.read(listener);
      }
    }
    if (damage != null) {
      throw NotARecordingException.unclear(damage);
    }
  }

  private void split(FrameListener listener) throws IOException {
    FrameSplitter splitter =
        FrameSplitter.of(detected.form().wireFormat(), source.limits(), listener);
    byte[] block = new byte[64 * 1024];
    for (int count; (count = in.read(block, 0, block.length)) >= 0; ) {
      splitter.feed(block, 0, count);
    }
    splitter.finish();
  }

  /** Turns lines of the body into lines of the file, and holds back what is the file's own. */
  private final class InFile implements FrameListener {
    private final FrameListener listener;
    private final long linesAbove;
    private final @Nullable SavedExchange exchange = source.exchange();
    private final boolean mayHoldLogLines =
        detected.form() == Form.JSON_LINES && !source.isAsSent();
    private boolean passedOver;

    InFile(FrameListener listener, long linesAbove) {
      this.listener = listener;
      this.linesAbove = linesAbove;
    }

    @Override
    public void frame(Frame frame) {
      if (frame.cutOff() && damage() != null) {
        return;
      } else if (mayHoldLogLines
          && frame.length() > 0
          && frame.buffer()[frame.offset()] != '{'
          && OtherFormats.isLogLine(frame.text())) {
        passOver(frame.line());
        return;
      }
      listener.frame(frame.line() == 0 ? frame : frame.atLine(inFile(frame.line())));
    }

    @Override
    public void strayLine(long line, String text) {
      if (!source.isAsSent() && OtherFormats.isOfTerminal(text)) {
        passOver(line);
      } else {
        listener.strayLine(inFile(line), text);
      }
    }

    private void passOver(long line) {
      if (!passedOver) {
        passedOver = true;
        notes.add("passed over other text among the events, first on line " + inFile(line));
      }
    }

    private long inFile(long line) {
      return exchange == null ? line + linesAbove : exchange.lines().applyAsLong(line + linesAbove);
    }
  }
}
