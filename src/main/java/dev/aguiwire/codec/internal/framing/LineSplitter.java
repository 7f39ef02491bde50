package dev.aguiwire.codec.internal.framing;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.json.internal.ByteSearch;
import dev.aguiwire.json.internal.TextEncoding;

/**
 * What the two text formats share: an optional byte order mark, then lines that end in LF, CRLF or
 * CR. A line that arrives in one piece is not copied.
 */
abstract class LineSplitter implements FrameSplitter {

  /** Room for a byte order mark and "data: ". */
  private static final int LINE_PREFIX = 9;

  final FrameListener listener;
  final Frame frame = new Frame();
  final int maxFrameBytes;
  private final Limits limits;
  private final PendingBytes partialLine;
  private long lineNumber;
  private boolean afterCarriageReturn;

  LineSplitter(Limits limits, FrameListener listener) {
    this.limits = limits;
    this.listener = listener;
    this.maxFrameBytes = limits.maxFrameBytes();
    this.partialLine = new PendingBytes(limits, LINE_PREFIX);
  }

  /** Takes a line without its ending. The bytes hold until {@link #release} is called. */
  abstract void line(byte[] bytes, int from, int to, long number);

  /**
   * Takes as many whole frames of the commonest form as come next, and returns where they end. It
   * is called at the start of a line, and counts the lines that it takes with {@link #skipLines}.
   */
  int plainFrames(byte[] bytes, int from, int end) {
    return from;
  }

  /** Counts lines as read, and returns the number of the first. */
  final long skipLines(int count) {
    lineNumber += count;
    return lineNumber - count + 1;
  }

  /** Copies whatever is still needed from the lines so far. */
  abstract void release();

  /** Called after the last line. */
  abstract void end();

  @Override
  public final void feed(byte[] bytes, int offset, int length) {
    int end = offset + length;
    int from = offset;
    while (from < end) {
      if (afterCarriageReturn) {
        afterCarriageReturn = false;
        from += bytes[from] == '\n' ? 1 : 0;
      } else if (partialLine.length() == 0) {
        from = plainFrames(bytes, from, end);
      }
      int to = ByteSearch.lineEnd(bytes, from, end);
      if (to == end) {
        partialLine.append(bytes, from, end);
        break;
      }
      if (bytes[to] == '\r') {
        afterCarriageReturn = true;
        frame.sawCarriageReturn = true;
      }
      if (partialLine.length() == 0) {
        nextLine(bytes, from, to);
      } else {
        partialLine.append(bytes, from, to);
        completePartialLine();
      }
      from = to + 1;
    }
    release();
  }

  @Override
  public final void finish() {
    frame.cutOff = true;
    if (partialLine.length() > 0) {
      completePartialLine();
    }
    end();
  }

  private void completePartialLine() {
    nextLine(partialLine.bytes(), 0, partialLine.length());
    release();
    partialLine.clear();
  }

  private void nextLine(byte[] bytes, int from, int to) {
    // The same bound as on a line that arrives in pieces.
    checkLength(to - from - LINE_PREFIX);
    int start = lineNumber == 0 ? TextEncoding.pastMark(bytes, from, to) : from;
    line(bytes, start, to, ++lineNumber);
  }

  final void checkLength(int length) {
    if (length > maxFrameBytes) {
      throw limits.exceeded(Limit.FRAME_BYTES);
    }
  }

  final void deliver(byte[] bytes, int from, int to, long line) {
    listener.frame(frame.over(bytes, from, to - from, line));
    frame.sawCarriageReturn = false;
  }
}
