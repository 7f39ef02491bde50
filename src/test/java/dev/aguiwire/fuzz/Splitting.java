package dev.aguiwire.fuzz;

import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameSplitter;
import java.util.List;

/** Runs a splitter so that what came of it can be compared with another run. */
final class Splitting {
  private Splitting() {}

  static String describe(Frame frame) {
    return frame.line() + " " + frame.id() + " " + frame.cutOff() + " " + frame.text();
  }

  /** Feeds the input in pieces, and adds any refusal to what the listener has seen. */
  static void feed(FrameSplitter splitter, byte[] input, int piece, List<String> seen) {
    try {
      for (int at = 0; at < input.length; at += piece) {
        splitter.feed(input, at, Math.min(piece, input.length - at));
      }
      splitter.finish();
    } catch (LimitExceededException e) {
      seen.add(e.getMessage());
    }
  }
}
