package dev.aguiwire.codec.internal.framing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.internal.fast.Literal;
import dev.aguiwire.codec.internal.fast.RepeatedDelta;
import dev.aguiwire.event.Event;
import dev.aguiwire.json.internal.ByteSearch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Interprets an event stream as the WHATWG HTML standard does, but for one thing: an unfinished
 * last frame is handed over, marked as cut off, where the standard discards it.
 */
final class SseSplitter extends LineSplitter {
  private static final byte[] DATA = "data".getBytes(UTF_8);
  private static final byte[] ID = "id".getBytes(UTF_8);
  private static final byte[] EVENT = "event".getBytes(UTF_8);
  private static final byte[] RETRY = "retry".getBytes(UTF_8);
  private static final byte[] LINE_FEED = {'\n'};
  private static final Literal PLAIN_START = Literal.of("data: ");
  private static final int STRAY_TEXT_BYTES = 200;

  private final PendingBytes data;
  private final @Nullable RepeatedDelta repeated;

  /** The line of the frame's first data field, or 0 before it. */
  private long firstDataLine;

  // Nearly every frame is one line, which stays in the caller's array unless it has to move.
  private byte @Nullable [] borrowed;
  private int borrowedFrom;
  private int borrowedTo;

  SseSplitter(Limits limits, FrameListener listener, @Nullable RepeatedDelta repeated) {
    super(limits, listener);
    this.repeated = repeated;
    this.data = new PendingBytes(limits, 0);
  }

  /** A frame of one "data: " line and an empty one, both ending in LF. */
  @Override
  int plainFrames(byte[] bytes, int from, int end) {
    int at = from;
    while (firstDataLine == 0 && PLAIN_START.isAt(bytes, at, end)) {
      int value = at + PLAIN_START.length();
      int reach = value + Math.min(end - value, maxFrameBytes);
      Event event = repeated == null ? null : repeated.readWhole(bytes, value, reach);
      int to =
          repeated != null && event != null
              ? repeated.next()
              : ByteSearch.lineEnd(bytes, value, end);
      if (to >= end - 1 || bytes[to] != '\n' || bytes[to + 1] != '\n') {
        break;
      }
      checkLength(to - value);
      frame.event = event;
      deliver(bytes, value, to, skipLines(2));
      frame.event = null;
      at = to + 2;
    }
    return at;
  }

  @Override
  void line(byte[] bytes, int from, int to, long number) {
    if (from == to) {
      frame.endsInCarriageReturn = to < bytes.length && bytes[to] == '\r';
      dispatch();
      frame.endsInCarriageReturn = false;
      return;
    }
    int value = valueOf(DATA, bytes, from, to);
    if (value >= 0) {
      addData(bytes, value, to, number);
    } else if (bytes[from] != ':') {
      otherField(bytes, from, to, number);
    }
  }

  private void addData(byte[] bytes, int from, int to, long number) {
    if (firstDataLine == 0) {
      checkLength(to - from);
      firstDataLine = number;
      borrowed = bytes;
      borrowedFrom = from;
      borrowedTo = to;
    } else {
      release();
      data.append(LINE_FEED, 0, 1);
      data.append(bytes, from, to);
    }
  }

  private void otherField(byte[] bytes, int from, int to, long number) {
    int value = valueOf(ID, bytes, from, to);
    if (value >= 0) {
      String id = new String(bytes, value, to - value, UTF_8);
      // An id on the last line of a cut stream may be only the start of one.
      if (id.indexOf('\0') < 0 && !frame.cutOff) {
        frame.id = id.isEmpty() ? null : id;
      }
    } else if (frame.cutOff
        && to - from < DATA.length
        && Arrays.equals(bytes, from, to, DATA, 0, to - from)) {
      addData(bytes, to, to, number);
    } else if (valueOf(EVENT, bytes, from, to) < 0 && valueOf(RETRY, bytes, from, to) < 0) {
      listener.strayLine(
          number, new String(bytes, from, Math.min(to - from, STRAY_TEXT_BYTES), UTF_8));
    }
  }

  /** Returns where the value starts if the line holds the named field, and otherwise -1. */
  private static int valueOf(byte[] name, byte[] bytes, int from, int to) {
    if (!ByteSearch.startsWith(bytes, from, to, name)) {
      return -1;
    }
    int at = from + name.length;
    if (at == to) {
      return at;
    }
    if (bytes[at++] != ':') {
      return -1;
    }
    return at < to && bytes[at] == ' ' ? at + 1 : at;
  }

  private void dispatch() {
    long line = firstDataLine;
    if (line == 0) {
      return;
    }
    firstDataLine = 0;
    byte[] bytes = borrowed;
    if (bytes != null) {
      borrowed = null;
      deliver(bytes, borrowedFrom, borrowedTo, line);
    } else {
      deliver(data.bytes(), 0, data.length(), line);
      data.clear();
    }
  }

  @Override
  void release() {
    if (borrowed != null) {
      data.append(borrowed, borrowedFrom, borrowedTo);
      borrowed = null;
    }
  }

  @Override
  void end() {
    dispatch();
  }
}
