package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.json.internal.ByteSearch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Text without what a terminal's output has mixed into it: colour codes and curl's progress meter.
 * A code within a JSON string is the producer's own, and stays.
 */
final class TerminalNoise extends BlockStream {
  static final int ESCAPE = 0x1B;

  /**
   * Curl redraws a row after a CR, wherever the body has got to. Newer ones have one column less.
   */
  private static final int METER_WIDTH = 78;

  private static final int MAX_CODE = 2048;
  private static final int STRIDE = 4 * Long.BYTES;
  private static final long EACH_BYTE = 0x0101010101010101L;

  private final Lookahead in;
  private boolean inString;
  private boolean afterBackslash;
  private boolean sawColour;
  private boolean sawMeter;

  TerminalNoise(Lookahead in) {
    this.in = in;
  }

  /** Says what has been taken out so far. */
  List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (sawColour) {
      notes.add("passed over a terminal's colour codes");
    }
    if (sawMeter) {
      notes.add("passed over curl's progress meter, which curl -s leaves out");
    }
    return notes;
  }

  @Override
  int readBlock(byte[] target, int offset, int length) throws IOException {
    for (int noise; (noise = noiseLength()) > 0; ) {
      in.consume(noise);
    }
    int available = Math.min(length, in.available());
    if (available == 0) {
      return -1;
    }
    byte[] bytes = in.buffer();
    int from = in.position();
    int end = nextSuspect(bytes, from + 1, from + available);
    followStrings(bytes, from, end);
    return in.read(target, offset, end - from);
  }

  private int noiseLength() throws IOException {
    int first = in.peek(0);
    int length = first == ESCAPE ? codeLength() : first == '\r' ? meterLength() : 0;
    sawColour |= first == ESCAPE && length > 0;
    sawMeter |= first == '\r' && length > 0;
    return length;
  }

  /** The codes of ECMA-48: a control sequence, a title or link, or a choice of character set. */
  private int codeLength() throws IOException {
    int kind = in.peek(1);
    int end = 2;
    if (kind == '[') {
      while (end < MAX_CODE && in.peek(end) >= ' ' && in.peek(end) < '@') {
        end++;
      }
      boolean whole = in.peek(end) >= '@' && in.peek(end) <= '~';
      // Only grep, which marks its matches within strings too, erases the line after each code.
      boolean ofGrep = in.has(0, "\033[K") || (inString && in.has(end + 1, "\033[K"));
      return whole && (!inString || ofGrep) ? end + 1 : 0;
    } else if (inString) {
      return 0;
    } else if (kind == ']') {
      while (end < MAX_CODE && in.peek(end) >= ' ') {
        end++;
      }
      return in.peek(end) == 7 ? end + 1 : in.has(end, "\033\\") ? end + 2 : 0;
    }
    return in.has(1, "(B") ? 3 : 0;
  }

  private int meterLength() throws IOException {
    int width = METER_WIDTH;
    for (int i = 1; i <= width; i++) {
      if (" 0123456789.:-kMGTPdh".indexOf(in.peek(i)) < 0) {
        return 0;
      } else if (i == 10 && in.peek(i) != ' ') {
        width--; // Only the newer row, whose sizes are wider, has a digit or a unit here.
      }
    }
    return Character.isDigit(in.peek(3)) && in.peek(4) == ' ' ? width + 1 : 0;
  }

  /** A string ends with its line, so only the last line of a block matters. */
  private void followStrings(byte[] bytes, int from, int end) {
    int start = end;
    while (start > from && bytes[start - 1] != '\n') {
      start--;
    }
    if (start > from) {
      inString = false;
      afterBackslash = false;
    }
    for (int at = start; at < end; at++) {
      inString ^= bytes[at] == '"' && !afterBackslash;
      afterBackslash = bytes[at] == '\\' && !afterBackslash;
    }
  }

  /** Returns the index of the next escape or lone CR, or the end. Every recording passes here. */
  private static int nextSuspect(byte[] bytes, int from, int end) {
    int at = from;
    while (at < end) {
      at = pastCleanWords(bytes, at, end);
      for (int stop = Math.min(end, at + STRIDE); at < stop; at++) {
        if (bytes[at] == ESCAPE
            || (bytes[at] == '\r' && (at + 1 == end || bytes[at + 1] != '\n'))) {
          return at;
        }
      }
    }
    return at;
  }

  private static int pastCleanWords(byte[] bytes, int from, int end) {
    int at = from;
    while (at <= end - STRIDE
        && (suspects(bytes, at)
                | suspects(bytes, at + Long.BYTES)
                | suspects(bytes, at + 2 * Long.BYTES)
                | suspects(bytes, at + 3 * Long.BYTES))
            == 0) {
      at += STRIDE;
    }
    return at;
  }

  /** Marks the control characters with the bits 0 and 3 set, as ESC and CR have and LF has not. */
  private static long suspects(byte[] bytes, int at) {
    long unlike = (ByteSearch.word(bytes, at) & 0xE9E9E9E9E9E9E9E9L) ^ (EACH_BYTE * 0x09);
    return (unlike - EACH_BYTE) & ~unlike & 0x8080808080808080L;
  }
}
