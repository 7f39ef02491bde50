package dev.aguiwire.codec.internal.framing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.event.Event;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one event, and where they stood. A splitter reuses one instance over bytes that it
 * does not own, so a frame holds only until the listener returns; {@link #copy()} keeps it.
 */
public final class Frame {
  private byte[] buffer = {};
  private int offset;
  private int length;
  private long line;
  @Nullable String id;
  boolean sawCarriageReturn;
  boolean endsInCarriageReturn;
  boolean cutOff;

  /** What the bytes hold, where the splitter read that in finding their end. */
  @Nullable Event event;

  Frame() {}

  /** Returns a whole frame over the given bytes, which are not copied. */
  public static Frame of(byte[] buffer, int offset, int length, long line) {
    return new Frame().over(buffer, offset, length, line);
  }

  /** Returns a frame over the given bytes, which may be one that the input ended inside. */
  public static Frame of(byte[] buffer, int offset, int length, long line, boolean cutOff) {
    Frame frame = of(buffer, offset, length, line);
    frame.cutOff = cutOff;
    return frame;
  }

  Frame over(byte[] buffer, int offset, int length, long line) {
    if (this.buffer != buffer) { // Spares the collector's write barrier.
      this.buffer = buffer;
    }
    this.offset = offset;
    this.length = length;
    this.line = line;
    return this;
  }

  /** Moves this frame to another line, for a stream that starts part of the way down a file. */
  public Frame atLine(long line) {
    this.line = line;
    return this;
  }

  public byte[] buffer() {
    return buffer;
  }

  public int offset() {
    return offset;
  }

  public int length() {
    return length;
  }

  /** The line on which the data starts, counted from 1, or 0 where there are no lines. */
  public long line() {
    return line;
  }

  /** The SSE id in force, which this frame or an earlier one set. */
  public @Nullable String id() {
    return id;
  }

  /** Whether a line since the previous frame ended in CR or CRLF. */
  public boolean sawCarriageReturn() {
    return sawCarriageReturn;
  }

  /** Whether the blank line that ends this SSE frame ended in CR or CRLF. */
  public boolean endsInCarriageReturn() {
    return endsInCarriageReturn;
  }

  /** Whether the input ended before the frame's terminator. Its JSON may be whole all the same. */
  public boolean cutOff() {
    return cutOff;
  }

  /** The bytes as text, with U+FFFD for any that are not UTF-8. */
  public String text() {
    return new String(buffer, offset, length, UTF_8);
  }

  public boolean isValidUtf8() {
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer bytes = ByteBuffer.wrap(buffer, offset, length);
    CharBuffer discarded = CharBuffer.allocate(256);
    CoderResult result;
    do {
      result = decoder.decode(bytes, discarded.clear(), true);
    } while (result.isOverflow());
    return !result.isError();
  }

  public Frame copy() {
    Frame copy = of(Arrays.copyOfRange(buffer, offset, offset + length), 0, length, line);
    copy.id = id;
    copy.sawCarriageReturn = sawCarriageReturn;
    copy.endsInCarriageReturn = endsInCarriageReturn;
    copy.cutOff = cutOff;
    return copy;
  }
}
