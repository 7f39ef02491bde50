package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import java.io.IOException;
import java.nio.charset.Charset;

/** Recognises protobuf, SSE and some things that are no recording by their first bytes. */
final class Signatures {
  /** How far into a file to look for a sign of events. */
  static final int HEAD = 64 * 1024;

  private static final String[] SSE_FIELDS = {":", "event:", "id:", "retry:"};
  private static final String[][] FOREIGN_FILES = {
    {"\u0089PNG", "a PNG image"},
    {"\u00FF\u00D8\u00FF\u00E0", "a JPEG image"},
    {"\u00FF\u00D8\u00FF\u00E1", "a JPEG image"},
    {"GIF8", "a GIF image"},
    {"%PDF", "a PDF document"},
    {"PK\3\4", "a zip archive; unpack it first"},
    {"(\u00B5/\u00FD", "compressed with zstd; unpack it first"},
    {"\u00FD7zXZ", "compressed with xz; unpack it first"},
    {"BZh9", "compressed with bzip2; unpack it first"},
    {"\u007FELF", "a program"},
  };

  private Signatures() {}

  /** Tells text from protobuf, whose lengths have zero bytes as UTF-16 and UTF-32 do. */
  static boolean isText(Lookahead in, Charset charset) throws IOException {
    // No length within the limits begins with the first byte of a mark.
    return in.peek(0) >= 0xFE || new String(in.head(16), charset).matches("(?s)[\t-~]{3}.*");
  }

  /**
   * Tells whether a protobuf frame comes next.
   *
   * @throws NotARecordingException if something else that is binary, or is well known, does
   */
  static boolean isProtobuf(Lookahead in, Limits limits) throws IOException {
    for (String[] file : FOREIGN_FILES) {
      if (in.has(0, file[0])) {
        throw new NotARecordingException("it is " + file[1]);
      }
    }
    long length = 0;
    boolean binary = false;
    for (int i = 0, c; i < 4 && (c = in.peek(i)) >= 0; i++) {
      length = length << 8 | c;
      binary |= c < '\t' || c == 0x7F || c == 0xFF;
    }
    if (!binary) {
      return false;
    }
    // An event is one length-delimited field of the envelope, and the low bits of a tag say so.
    int tag = in.peek(4);
    if (in.peek(0) == 0 && (tag < 0 || length == 0) && !in.has(0, "\0\0\0\0\0\0\0\0")) {
      return true;
    }
    if (length > limits.maxFrameBytes()) {
      // Random bytes claim a huge frame too, but seldom a round number of bytes or a likely tag.
      if (tag < 0 || (tag & 7) == 2 || in.peek(3) == 0 || in.peek(3) == 0xFF) {
        throw limits.exceeded(Limit.FRAME_BYTES);
      }
      throw new NotARecordingException(
          "it is binary, and read as protobuf its first frame claims "
              + length
              + " bytes: "
              + limits.exceeded(Limit.FRAME_BYTES).getMessage());
    }
    if ((tag & 7) == 2 || (in.has(0, "\0\0") && length > 0 && in.peek((int) length + 3) >= 0)) {
      return true;
    }
    throw new NotARecordingException("it is binary, and does not begin with a protobuf frame");
  }

  /** Tells whether SSE comes next, be it faulty, with nothing else above it. */
  static boolean isSse(Lookahead in) throws IOException {
    int start = 0;
    while (start < HEAD && in.peek(start) >= 0 && !in.has(start, "data:")) {
      int end = in.lineEnd(start, HEAD);
      if (end > start && !isSseField(in, start)) {
        boolean misspelt =
            in.text(start, Math.min(end, start + 10)).matches("(?is)data ?:? ?\\{.*");
        return (start > 0 || misspelt) && mentionsEvents(in);
      }
      start = in.pastLineBreak(end);
    }
    return true;
  }

  /** Tells whether an SSE data field with a JSON object begins here. */
  static boolean isData(Lookahead in, int start) throws IOException {
    if (!in.has(start, "data:")) {
      return false;
    }
    int value = start + (in.has(start, "data: ") ? 6 : 5);
    return in.peek(value) == '{' && "\"\r\n ".indexOf(in.peek(value + 1)) >= 0;
  }

  /** Tells whether JSON that does not begin with an event has a sign of one soon after. */
  static boolean mentionsEvents(Lookahead in) throws IOException {
    for (int offset = 0; offset < HEAD && in.peek(offset) >= 0; offset++) {
      if (in.peek(offset) == '"' && isEventName(in, offset + 1)) {
        return true;
      }
    }
    return false;
  }

  /** Producers that get the spelling wrong still need a verdict, so case and "_" are ignored. */
  private static boolean isEventName(Lookahead in, int start) throws IOException {
    StringBuilder letters = new StringBuilder();
    int c = in.peek(start);
    for (int i = 1; i < 32 && c > ' ' && c != '"' && c != '\\'; c = in.peek(start + i++)) {
      if (Character.isLetter(c)) {
        letters.append(Character.toUpperCase((char) c));
      }
    }
    return (c == '"' || c == '\\')
        && switch (letters.toString()) {
          case "RUNSTARTED", "RUNFINISHED", "RUNERROR", "TEXTMESSAGESTART", "TEXTMESSAGECONTENT" ->
              true;
          default -> false;
        };
  }

  static boolean isSseField(Lookahead in, int start) throws IOException {
    for (String field : SSE_FIELDS) {
      if (in.has(start, field)) {
        return true;
      }
    }
    return false;
  }
}
