package dev.aguiwire.conformance.internal.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.EventWriter;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.event.Event;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.internal.shape.UnknownMaterial;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Decodes recordings and encodes them again. Closing it ends the form and leaves the stream open.
 */
public final class Converter implements AutoCloseable, Flushable {
  private final OutputStream out;
  private final AgUiJson json;
  private final @Nullable WireFormat format;
  private final @Nullable EventWriter frames;
  private boolean arrayBegun;
  private boolean wroteRequest;
  private long eventsWithLoss;

  /** Makes a converter to a wire format, or with none to a JSON array. */
  public Converter(OutputStream out, @Nullable WireFormat format, AgUiJson json) {
    this.out = out;
    this.json = json;
    this.format = format;
    this.frames = format == null ? null : EventWriter.of(out, format);
  }

  /** Writes a recording's events. A request body is written only if it is {@code alone}. */
  public void add(RecordingSource source, boolean alone) {
    source.play(
        reader -> {
          if (reader.form() == Form.EMPTY) {
            throw new NotARecordingException("the file is empty");
          } else if (reader.form() == Form.REQUEST && alone) {
            write(RecordedEvents.decode(requireNonNull(reader.request()), json));
          }
          return RecordedEvents.of(reader, json, this::write);
        });
  }

  /** Says that all was read, so that a recording with no events still gives an array. */
  public void complete() {
    if (frames == null && !arrayBegun && !wroteRequest) {
      print("[]\n");
    }
  }

  /** Returns how many events had unknown types or members, which protobuf cannot carry. */
  public long eventsWithLoss() {
    return eventsWithLoss;
  }

  @Override
  public void flush() throws IOException {
    if (frames != null) {
      frames.flush();
    }
    out.flush();
  }

  @Override
  public void close() throws IOException {
    if (arrayBegun) {
      print("\n]\n");
    }
    flush();
  }

  private void write(Event event) {
    if (WireFormat.PROTOBUF.equals(format) && UnknownMaterial.isIn(event, Shape.NEWEST_VERSION)) {
      eventsWithLoss++;
    }
    if (frames == null) {
      print((arrayBegun ? ",\n" : "[\n") + json.encode(event));
      arrayBegun = true;
      return;
    }
    try {
      frames.write(event);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void write(RunAgentInput request) {
    if (format != null && !format.equals(WireFormat.JSON_LINES)) {
      throw new AgUiException("it is a request body, which has no form but JSON");
    }
    print(json.encode(request) + "\n");
    wroteRequest = true;
  }

  private void print(String text) {
    try {
      out.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
