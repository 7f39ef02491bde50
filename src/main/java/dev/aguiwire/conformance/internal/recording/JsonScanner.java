package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import java.io.IOException;

/**
 * Finds where JSON values end without parsing them. It is no validator: broken JSON gets an extent
 * too, as short as can be justified, and the parser says what is wrong with it.
 */
final class JsonScanner {
  private final Lookahead in;
  private final Limits limits;
  private boolean cutOff;

  JsonScanner(Lookahead in, Limits limits) {
    this.in = in;
    this.limits = limits;
  }

  /** Tells whether the stream ended inside the value that was last measured. */
  boolean wasCutOff() {
    return cutOff;
  }

  /** Returns the offset just past the value that begins at {@code start}, at least one byte on. */
  int valueEnd(int start) throws IOException {
    cutOff = false;
    int first = peek(start);
    if (first == '"') {
      return stringEnd(start);
    }
    if (first == '{' || first == '[') {
      return containerEnd(start);
    }
    int end = start + 1;
    for (int c; (c = peek(end)) >= 0 && ",]}\r\n".indexOf(c) < 0; ) {
      end++;
    }
    return first < 0 ? start : end;
  }

  /** Returns the offset of the first byte from {@code start} on that is not white space. */
  int pastWhiteSpace(int start) throws IOException {
    int offset = start;
    while (Lookahead.isWhiteSpace(peek(offset))) {
      offset++;
    }
    return offset;
  }

  /** Moves past one value of any size. */
  void skipValue() throws IOException {
    int depth = 0;
    do {
      int c = in.skipWhiteSpace();
      if (c < 0) {
        return;
      }
      if (c == '{' || c == '[') {
        requireDepth(++depth);
        in.consume(1);
      } else if (c == '}' || c == ']') {
        depth--;
        in.consume(1);
      } else {
        in.consume(c == ',' || c == ':' ? 1 : valueEnd(0));
      }
    } while (depth > 0);
  }

  void requireDepth(int depth) {
    if (depth > limits.maxDepth()) {
      throw limits.exceeded(Limit.NESTING_DEPTH);
    }
  }

  private int containerEnd(int start) throws IOException {
    int depth = 0;
    int previous = 0;
    int end = start;
    for (int offset = start, c; (c = peek(offset)) >= 0; ) {
      if (c <= ' ') {
        if ((c == '\n' || c == '\r') && previous != 0 && beginsAnotherLine(offset, previous)) {
          return end;
        }
        offset++;
        continue;
      }
      if (c == '"') {
        offset = stringEnd(offset);
      } else {
        offset++;
        if (c == '{' || c == '[') {
          requireDepth(++depth);
        } else if ((c == '}' || c == ']') && --depth == 0) {
          return offset;
        }
      }
      previous = c;
      end = offset;
    }
    cutOff = true;
    return end;
  }

  /** An object at the start of a line, where JSON allows none, is the event after a broken one. */
  private boolean beginsAnotherLine(int lineBreak, int previous) throws IOException {
    return in.peek(lineBreak + 1) == '{' && previous != ',' && previous != ':' && previous != '[';
  }

  /** A string cannot hold a line break, so one that is left open ends with its line. */
  private int stringEnd(int start) throws IOException {
    for (int offset = start + 1; ; offset++) {
      int c = peek(offset);
      if (c == '"') {
        return offset + 1;
      }
      if (c == '\\' && in.peek(offset + 1) >= ' ') {
        offset++;
      } else if (c < 0 || c == '\n' || c == '\r') {
        cutOff = c < 0;
        return offset;
      }
    }
  }

  private int peek(int offset) throws IOException {
    if (offset > limits.maxFrameBytes()) {
      throw limits.exceeded(Limit.FRAME_BYTES);
    }
    return in.peek(offset);
  }
}
