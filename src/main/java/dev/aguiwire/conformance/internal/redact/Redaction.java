package dev.aguiwire.conformance.internal.redact;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.DecodingException;
import dev.aguiwire.codec.EventEncoder;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameListener;
import dev.aguiwire.codec.internal.framing.FrameParser;
import dev.aguiwire.conformance.internal.recording.Form;
import dev.aguiwire.conformance.internal.recording.NotARecordingException;
import dev.aguiwire.conformance.internal.recording.RecordingListener;
import dev.aguiwire.conformance.internal.recording.RecordingReader;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.conformance.internal.recording.RecordingWriter;
import dev.aguiwire.conformance.internal.recording.SavedExchange;
import dev.aguiwire.conformance.internal.recording.SavedRequest;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.json.JsonValue;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a recording with its content replaced. */
public final class Redaction {
  /** One byte that is neither UTF-8 nor protobuf. */
  private static final String BAD_BYTE = "\u00ff";

  private final StandIns standIns = new StandIns();
  private final JsonRedactor redactor = new JsonRedactor(standIns);

  private Redaction() {}

  /** Writes a recording that can be read twice, with its requests inside it. */
  public static void write(RecordingSource source, OutputStream out) throws IOException {
    Redaction redaction = new Redaction();
    List<RecordingSource> parts;
    List<SavedExchange> exchanges;
    try (RecordingReader reader = source.open()) {
      parts = source.parts(reader);
      exchanges = reader.exchanges();
    }
    if (exchanges.stream().anyMatch(SavedExchange::inBrowser)) {
      HarFile har = new HarFile();
      for (int i = 0; i < parts.size(); i++) {
        SavedExchange exchange = exchanges.get(i);
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        Writing written = redaction.write(parts.get(i), body, false, exchange.damage() != null);
        har.add(written.request, body.toByteArray(), written.form.wireFormat(), exchange);
      }
      out.write(har.toBytes());
    } else if (parts.size() > 1) {
      throw new AgUiException(
          "it holds " + parts.size() + " responses; name one, as in " + parts.get(1).name());
    } else {
      redaction.write(source, out, true, false);
    }
  }

  private Writing write(
      RecordingSource source, OutputStream out, boolean holdsRequest, boolean isDamaged)
      throws IOException {
    Deltas deltas = new Deltas(standIns);
    play(source, isDamaged, reader -> noting(reader.form(), source, deltas));
    Writing writing = new Writing(source, deltas.replacements(), out, holdsRequest);
    play(source, isDamaged, writing::begin);
    if (writing.form == Form.REQUEST) {
      out.write((requireNonNull(writing.request).strip() + "\n").getBytes(UTF_8));
    } else {
      writing.writer().end();
    }
    return writing;
  }

  /** What an export lacks is no failure here, since the result is written to lack it too. */
  private static void play(RecordingSource source, boolean isDamaged, RecordingListener listener) {
    try {
      source.play(listener);
    } catch (NotARecordingException lack) {
      if (!isDamaged) {
        throw lack;
      }
    }
  }

  private static FrameListener noting(Form form, RecordingSource source, Deltas deltas) {
    FrameParser parser = parser(form, source);
    // Its stand-ins are thrown away, so that the texts which deltas settle are still free.
    JsonRedactor trial = new JsonRedactor(new StandIns());
    return frame -> {
      JsonValue event = parse(parser, frame);
      deltas.enter(event);
      trial.protocol(textOf(frame, event, form), deltas::note);
    };
  }

  private static FrameParser parser(Form form, RecordingSource source) {
    return new FrameParser(form.wireFormat(), source.limits(), Shape.NEWEST_VERSION);
  }

  private static @Nullable JsonValue parse(FrameParser parser, Frame frame) {
    try {
      return parser.parse(frame);
    } catch (SyntaxException faulty) {
      return null;
    }
  }

  private static String textOf(Frame frame, @Nullable JsonValue event, Form form) {
    return form != Form.PROTOBUF ? frame.text() : event == null ? "" : event.toString();
  }

  private final class Writing implements FrameListener {
    private final RecordingSource source;
    private final Iterator<String> deltas;
    private final OutputStream out;
    private final boolean holdsRequest;
    private Form form = Form.EMPTY;
    private boolean writesProtobuf;
    private @Nullable RecordingWriter writer;
    private @Nullable FrameParser parser;
    private @Nullable String request;

    Writing(
        RecordingSource source, Iterator<String> deltas, OutputStream out, boolean holdsRequest) {
      this.holdsRequest = holdsRequest;
      this.source = source;
      this.deltas = deltas;
      this.out = out;
    }

    FrameListener begin(RecordingReader reader) {
      SavedRequest saved = reader.request();
      request = saved == null ? null : redactor.protocol(saved.frame().text(), standIns::text);
      form = reader.form();
      parser = parser(form, source);
      if (form == Form.REQUEST) {
        return this;
      }
      String inside = holdsRequest ? request : null;
      // Protobuf has no place for a request.
      writesProtobuf = form == Form.PROTOBUF && inside == null;
      Form written = form == Form.PROTOBUF && !writesProtobuf ? Form.JSON_LINES : form;
      writer = new RecordingWriter(written, reader.container(), inside, out);
      return this;
    }

    @Override
    public void frame(Frame frame) {
      JsonValue event = parse(requireNonNull(parser), frame);
      String text = redactor.protocol(textOf(frame, event, form), unused -> deltas.next());
      byte[] bytes;
      if (writesProtobuf) {
        bytes = frame.length() == 0 ? new byte[0] : protobuf(text);
      } else if (form != Form.PROTOBUF && RecordingReader.isDone(frame)) {
        bytes = frame.text().getBytes(UTF_8);
      } else if (form != Form.PROTOBUF && !frame.isValidUtf8()) {
        // Apart from that character, a redacted text is ASCII.
        bytes = text.replace(String.valueOf(StandIns.BAD_BYTES), BAD_BYTE).getBytes(ISO_8859_1);
      } else {
        bytes = text.getBytes(UTF_8);
      }
      writer().useCarriageReturns(frame.sawCarriageReturn());
      writer().write(Frame.of(bytes, 0, bytes.length, 0), null, frame.cutOff());
    }

    @Override
    public void strayLine(long line, String text) {
      writer().writeLine(standIns.word(text));
    }

    private byte[] protobuf(String json) {
      try {
        Event event = AgUiJson.tolerant().withLimits(source.limits()).decode(json, Event.class);
        byte[] framed = EventEncoder.of(WireFormat.PROTOBUF).encode(event);
        return Arrays.copyOfRange(framed, Integer.BYTES, framed.length);
      } catch (DecodingException malformed) {
        return BAD_BYTE.getBytes(ISO_8859_1);
      }
    }

    RecordingWriter writer() {
      return requireNonNull(writer);
    }
  }
}
