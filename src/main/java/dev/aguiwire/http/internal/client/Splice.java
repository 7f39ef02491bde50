package dev.aguiwire.http.internal.client;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameSplitter;
import dev.aguiwire.event.EventType;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Joins the SSE bodies of several connections. Only whole frames come out, so that the piece before
 * a cut is dropped, and only those not seen before.
 */
final class Splice {
  private static final Pattern SEQUENCE = Pattern.compile("\\d{1,18}");
  private static final byte[] DATA = "data: ".getBytes(US_ASCII);

  private final Limits limits;
  private final RunId run;
  private final Queue<ByteBuffer> output = new ArrayDeque<>();
  private FrameSplitter splitter;
  private ThreadId thread;
  private long after;
  private @Nullable Frame last;
  private boolean catchingUp;
  private boolean numbered = true;
  private @Nullable AgUiException refusal;

  Splice(RunPosition start, Limits limits) {
    this.limits = limits;
    this.thread = start.thread();
    this.run = start.run();
    this.after = start.after();
    this.splitter = FrameSplitter.of(WireFormat.SSE, limits, this::accept);
  }

  void feed(byte[] bytes, int offset, int length) {
    try {
      splitter.feed(bytes, offset, length);
    } catch (LimitExceededException tooLarge) {
      // Thrown once the frames before it have been taken.
      refusal = tooLarge;
    }
  }

  /** Passes on a last frame that has no blank line after it. */
  void finish() {
    splitter.finish();
  }

  /** Forgets the unfinished frame of a connection that broke. */
  void restart() {
    catchingUp = true;
    splitter = FrameSplitter.of(WireFormat.SSE, limits, this::accept);
  }

  RunPosition position() {
    return new RunPosition(thread, run, after);
  }

  /** Returns whether the place in the run is known exactly. */
  boolean canContinue() {
    return numbered && !thread.value().isEmpty();
  }

  /** Returns whether the last frame was a terminal event. */
  boolean hasEnded() {
    String type = last == null ? "" : member(last, "type");
    return type.equals(EventType.RUN_FINISHED.value()) || type.equals(EventType.RUN_ERROR.value());
  }

  boolean hasOutput() {
    return !output.isEmpty() || refusal != null;
  }

  int take(byte[] buffer, int offset, int length) {
    if (output.isEmpty()) {
      throw requireNonNull(refusal);
    }
    ByteBuffer first = output.element();
    int count = Math.min(length, first.remaining());
    first.get(buffer, offset, count);
    if (!first.hasRemaining()) {
      output.remove();
    }
    return count;
  }

  private void accept(Frame frame) {
    String id = frame.id();
    long sequence = id != null && SEQUENCE.matcher(id).matches() ? Long.parseLong(id) : -1;
    if (catchingUp && (sequence <= after || !numbered)) {
      // With no number it may or may not be new, and nothing after it could be trusted to follow
      // on.
      numbered &= sequence >= 0;
      return;
    }
    catchingUp = false;
    numbered &= sequence > after;
    after = Math.max(after, sequence);
    if (thread.value().isEmpty() && last == null) {
      thread = ThreadId.of(member(frame, "threadId"));
    }
    last = frame.copy();
    output.add(reframe(frame));
  }

  private static ByteBuffer reframe(Frame frame) {
    ByteArrayOutputStream out = new ByteArrayOutputStream(frame.length() + 32);
    if (frame.id() != null) {
      out.writeBytes(("id: " + frame.id() + "\n").getBytes(UTF_8));
    }
    byte[] bytes = frame.buffer();
    int end = frame.offset() + frame.length();
    for (int start = frame.offset(), i = start; i <= end; i++) {
      if (i == end || bytes[i] == '\n') {
        out.writeBytes(DATA);
        out.write(bytes, start, i - start);
        out.write('\n');
        start = i + 1;
      }
    }
    if (!frame.cutOff()) {
      out.write('\n');
    }
    return ByteBuffer.wrap(out.toByteArray());
  }

  /** Returns a string member of a frame, or "". A frame that is not JSON is the reader's affair. */
  private static String member(Frame frame, String name) {
    JsonObject event = Problems.parse(frame.text());
    return event != null && event.get(name) instanceof JsonString text ? text.value() : "";
  }
}
