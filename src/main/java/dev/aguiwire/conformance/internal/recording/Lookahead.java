package dev.aguiwire.conformance.internal.recording;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * A stream that can be examined ahead of where it is read, and knows the line that it has reached.
 * It reads no further than it is asked to look, so a live pipe is not held up. Callers bound how
 * far they look.
 */
final class Lookahead extends InputStream {
  static final int RECORD_SEPARATOR = 0x1E;

  private static final int BLOCK = 32 * 1024;

  private final InputStream in;
  private byte[] buffer = new byte[BLOCK];
  private int position;
  private int limit;
  private boolean ended;
  private long line;

  Lookahead(InputStream in, long firstLine) {
    this.in = in;
    this.line = firstLine;
  }

  /** Returns the byte {@code offset} places ahead, or -1 if the stream ends before it. */
  int peek(int offset) throws IOException {
    return offset < limit - position || fill(offset) ? buffer[position + offset] & 0xFF : -1;
  }

  /** Tells whether the bytes from {@code offset} on are these ISO 8859-1 characters. */
  boolean has(int offset, String text) throws IOException {
    for (int i = 0; i < text.length(); i++) {
      if (peek(offset + i) != text.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Returns the offset of the next CR, LF or end of stream, or {@code range} if that is less. */
  int lineEnd(int offset, int range) throws IOException {
    int end = offset;
    for (int c; end < range && (c = peek(end)) >= 0 && c != '\n' && c != '\r'; ) {
      end++;
    }
    return end;
  }

  /** Returns the offset just past the line break that is at {@code end}, if one is. */
  int pastLineBreak(int end) throws IOException {
    int c = peek(end);
    if (c == '\r') {
      return peek(end + 1) == '\n' ? end + 2 : end + 1;
    }
    return c == '\n' ? end + 1 : end;
  }

  /** Returns bytes that have been peeked at, as text. */
  String text(int from, int to) {
    return new String(buffer, position + from, to - from, StandardCharsets.UTF_8);
  }

  /** Returns a copy of bytes that have been peeked at. */
  byte[] copy(int from, int to) {
    return Arrays.copyOfRange(buffer, position + from, position + to);
  }

  /** Returns a copy of the next bytes, which are fewer if the stream ends. */
  byte[] head(int count) throws IOException {
    peek(count - 1);
    return copy(0, Math.min(count, limit - position));
  }

  /** Returns the array that holds the peeked bytes, from {@link #position()} on. */
  byte[] buffer() {
    return buffer;
  }

  int position() {
    return position;
  }

  /** Returns the line of the next byte. Only {@link #consume} counts lines. */
  long line() {
    return line;
  }

  /** Moves past bytes that have been peeked at. */
  void consume(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      byte b = buffer[position + i];
      if (b == '\n' || (b == '\r' && peek(i + 1) != '\n')) {
        line++;
      }
    }
    position += count;
  }

  /** Moves past white space, and returns the byte after it or -1. */
  int skipWhiteSpace() throws IOException {
    while (isWhiteSpace(peek(0))) {
      consume(1);
    }
    return peek(0);
  }

  /** JSON's white space, and the record separator that {@code jq --seq} writes. */
  static boolean isWhiteSpace(int c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t' || c == RECORD_SEPARATOR;
  }

  @Override
  public int read() throws IOException {
    int c = peek(0);
    if (c >= 0) {
      position++;
    }
    return c;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (position == limit) {
      return ended ? -1 : in.read(target, offset, length);
    }
    int count = Math.min(length, limit - position);
    System.arraycopy(buffer, position, target, offset, count);
    position += count;
    if (position == limit && buffer.length > BLOCK) {
      // A large first event must not stay in memory twice.
      buffer = new byte[BLOCK];
      position = 0;
      limit = 0;
    }
    return count;
  }

  /** Claims more until the end is seen, or gzip would stop after the first of several members. */
  @Override
  public int available() throws IOException {
    return peek(0) < 0 ? 0 : limit - position;
  }

  private boolean fill(int offset) throws IOException {
    while (!ended && offset >= limit - position) {
      if (limit == buffer.length) {
        makeRoom();
      }
      int count = in.read(buffer, limit, Math.min(BLOCK, buffer.length - limit));
      if (count < 0) {
        ended = true;
      } else {
        limit += count;
      }
    }
    return offset < limit - position;
  }

  private void makeRoom() {
    int held = limit - position;
    byte[] target = buffer;
    if (held > buffer.length / 2) {
      target = new byte[(int) Math.min(buffer.length * 3L / 2, Integer.MAX_VALUE - 8)];
    }
    System.arraycopy(buffer, position, target, 0, held);
    buffer = target;
    position = 0;
    limit = held;
  }
}
