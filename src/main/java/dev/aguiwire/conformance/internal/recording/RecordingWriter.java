package dev.aguiwire.conformance.internal.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.internal.framing.Frame;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Writes frames in the form of a recording, as they are: faulty and unfinished ones too. */
public final class RecordingWriter {
  private final Form form;
  private final Container container;
  private final OutputStream out;
  private @Nullable String lastId;
  private String lineEnd = "\n";
  private boolean first = true;
  private boolean cutOff;

  /** Begins a recording, which holds the request's JSON unless it is null or this is protobuf. */
  public RecordingWriter(
      Form form, Container container, @Nullable String request, OutputStream out) {
    this.form = form;
    this.container = container;
    this.out = out;
    String member = "";
    if (request != null && form != Form.PROTOBUF) {
      // JSON has line breaks only between its tokens.
      member = "\"__request__\": " + request.replaceAll("[\r\n]+ *", "");
    }
    if (container == Container.WRAPPER) {
      write("{" + (member.isEmpty() ? "" : member + ",\n") + "\"events\": [");
    } else {
      write(member.isEmpty() ? "" : "{" + member + "}\n");
      write(container == Container.ARRAY ? "[" : "");
    }
  }

  /** Ends the SSE lines from here on in CRLF, or in LF. */
  public void useCarriageReturns(boolean use) {
    lineEnd = use ? "\r\n" : "\n";
  }

  /** Writes a frame, under an SSE id if it has one, and leaves it unfinished if asked. */
  public void write(Frame frame, @Nullable String id, boolean unfinished) {
    if (cutOff && container == Container.NONE && form != Form.PROTOBUF) {
      // More follows after all, as in an archive of several responses.
      write(form == Form.SSE ? lineEnd + lineEnd : "\n");
    }
    cutOff = unfinished;
    if (form == Form.SSE) {
      writeSse(frame, id);
    } else {
      if (form == Form.PROTOBUF) {
        int claimed = frame.length() + (cutOff ? 1 : 0);
        write(ByteBuffer.allocate(Integer.BYTES).putInt(claimed).array(), 0, Integer.BYTES);
      } else if (container != Container.NONE) {
        write(first ? "\n" : ",\n");
      }
      write(frame.buffer(), frame.offset(), frame.length());
      write(cutOff || form == Form.PROTOBUF || container != Container.NONE ? "" : "\n");
    }
    first = false;
  }

  /** Writes protobuf frames that have their lengths before them already. */
  public void writeFramed(byte[] frames) {
    write(frames, 0, frames.length);
  }

  /** Writes a line between SSE frames. */
  public void writeLine(String text) {
    write(text + lineEnd);
  }

  public void end() {
    if (container != Container.NONE && !cutOff) {
      write(container == Container.WRAPPER ? "\n]}\n" : "\n]\n");
    }
  }

  private void writeSse(Frame frame, @Nullable String id) {
    if (id != null && !id.equals(lastId)) {
      lastId = id;
      writeLine("id: " + id);
    }
    write("data: ");
    int start = frame.offset();
    for (int i = start; i < frame.offset() + frame.length(); i++) {
      if (frame.buffer()[i] == '\n') {
        write(frame.buffer(), start, i - start);
        write(lineEnd + "data: ");
        start = i + 1;
      }
    }
    write(frame.buffer(), start, frame.offset() + frame.length() - start);
    write(cutOff ? "" : lineEnd + lineEnd);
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
