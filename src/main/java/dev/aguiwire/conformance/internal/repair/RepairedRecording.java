package dev.aguiwire.conformance.internal.repair;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.EventEncoder;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.conformance.Repair;
import dev.aguiwire.conformance.internal.recording.Container;
import dev.aguiwire.conformance.internal.recording.Form;
import dev.aguiwire.conformance.internal.recording.RecordingReader;
import dev.aguiwire.conformance.internal.recording.SavedRequest;
import dev.aguiwire.event.Event;
import dev.aguiwire.json.internal.PrettyJson;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The last stage, which writes in the form of the source. An unchanged event keeps its bytes and
 * its SSE id, and a request that was saved in the source stays in it.
 */
final class RepairedRecording implements Stage {
  private final Form form;
  private final Container container;
  private final OutputStream out;
  private final boolean keepsCarriageReturns;
  private @Nullable EventEncoder protobuf;
  private @Nullable String lastId;
  private String lineEnd = "\n";
  private boolean first = true;
  private boolean cutOff;

  RepairedRecording(RecordingReader source, RepairPlan plan, OutputStream out) {
    this.form = source.form();
    this.container = source.container();
    this.out = out;
    this.keepsCarriageReturns = !plan.has(Repair.USE_LF);
    begin(source.requestInside());
  }

  @Override
  public void accept(StagedEvent entry) {
    Frame frame = entry.original() instanceof Frame original ? original : null;
    if (cutOff && container == Container.NONE && form != Form.PROTOBUF) {
      // More follows after all, as in an archive of several responses.
      write(form == Form.SSE ? lineEnd + lineEnd : "\n");
    }
    // Ending an event that was cut off would pass a truncated stream off as a malformed one.
    cutOff = frame != null && frame.cutOff() && entry.json().isEmpty();
    if (form == Form.PROTOBUF) {
      writeProtobuf(entry, frame);
    } else if (form == Form.SSE) {
      writeSse(entry, frame);
    } else if (form == Form.JSON && container == Container.NONE && !entry.json().isEmpty()) {
      write(PrettyJson.text(entry.json()) + "\n");
    } else if (container == Container.NONE) {
      writeJson(entry, frame);
      write(cutOff ? "" : "\n");
    } else {
      write(first ? "\n" : ",\n");
      writeJson(entry, frame);
    }
    first = false;
  }

  @Override
  public void end() {
    if (container != Container.NONE && !cutOff) {
      write(container == Container.WRAPPER ? "\n]}\n" : "\n]\n");
    }
  }

  private void begin(@Nullable SavedRequest request) {
    String member = "";
    if (request != null && form != Form.PROTOBUF) {
      // JSON has line breaks only between its tokens.
      member = "\"__request__\": " + request.frame().text().replaceAll("[\r\n]+ *", "");
    }
    if (container == Container.WRAPPER) {
      write("{" + (member.isEmpty() ? "" : member + ",\n") + "\"events\": [");
    } else {
      write(member.isEmpty() ? "" : "{" + member + "}\n");
      write(container == Container.ARRAY ? "[" : "");
    }
  }

  private void writeSse(StagedEvent entry, @Nullable Frame frame) {
    if (frame != null && keepsCarriageReturns) {
      lineEnd = frame.sawCarriageReturn() ? "\r\n" : "\n";
    }
    if (entry.id() != null && !Objects.equals(entry.id(), lastId)) {
      lastId = entry.id();
      write("id: " + lastId + lineEnd);
    }
    write("data: ");
    if (frame == null) {
      write(entry.json().toString());
    } else {
      int start = frame.offset();
      for (int i = start; i < frame.offset() + frame.length(); i++) {
        if (frame.buffer()[i] == '\n') {
          write(frame.buffer(), start, i - start);
          write(lineEnd + "data: ");
          start = i + 1;
        }
      }
      write(frame.buffer(), start, frame.offset() + frame.length() - start);
    }
    write(cutOff ? "" : lineEnd + lineEnd);
  }

  private void writeJson(StagedEvent entry, @Nullable Frame frame) {
    if (frame == null) {
      write(entry.json().toString());
    } else {
      write(frame.buffer(), frame.offset(), frame.length());
    }
  }

  private void writeProtobuf(StagedEvent entry, @Nullable Frame frame) {
    if (frame != null) {
      int claimed = frame.length() + (cutOff ? 1 : 0);
      write(ByteBuffer.allocate(Integer.BYTES).putInt(claimed).array(), 0, Integer.BYTES);
      write(frame.buffer(), frame.offset(), frame.length());
      return;
    }
    if (protobuf == null) {
      protobuf = EventEncoder.of(WireFormat.PROTOBUF);
    }
    byte[] bytes = protobuf.encode(AgUiJson.tolerant().decode(entry.json(), Event.class));
    write(bytes, 0, bytes.length);
  }

  private void write(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    write(bytes, 0, bytes.length);
  }

  private void write(byte[] bytes, int offset, int length) {
    try {
      out.write(bytes, offset, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
