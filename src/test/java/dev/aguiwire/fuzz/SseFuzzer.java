package dev.aguiwire.fuzz;

import static dev.aguiwire.fuzz.Claims.same;
import static dev.aguiwire.fuzz.Splitting.describe;
import static dev.aguiwire.fuzz.Splitting.feed;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameListener;
import dev.aguiwire.codec.internal.framing.FrameSplitter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** SSE, and the other two framings: the same frames come out however the bytes are split. */
public final class SseFuzzer {
  private static final Limits SMALL = Limits.defaults().withMaxFrameBytes(300);

  private SseFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    for (WireFormat format : List.of(WireFormat.SSE, WireFormat.JSON_LINES, WireFormat.PROTOBUF)) {
      List<String> whole = frames(format, input, Math.max(1, input.length));
      same(whole, frames(format, input, 1), "byte by byte");
      same(
          whole, frames(format, input, 2 + Math.floorMod(Arrays.hashCode(input), 40)), "in pieces");
    }
  }

  private static List<String> frames(WireFormat format, byte[] input, int pieceLength) {
    List<String> seen = new ArrayList<>();
    FrameListener listener =
        new FrameListener() {
          @Override
          public void frame(Frame frame) {
            seen.add(describe(frame));
          }

          @Override
          public void strayLine(long line, String text) {
            seen.add(line + " stray " + text);
          }
        };
    feed(FrameSplitter.of(format, SMALL, listener), input, pieceLength, seen);
    return seen;
  }
}
