package dev.aguiwire.fuzz;

import static dev.aguiwire.fuzz.Claims.holds;
import static dev.aguiwire.fuzz.Claims.same;
import static dev.aguiwire.fuzz.Splitting.describe;
import static dev.aguiwire.fuzz.Splitting.feed;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.DocumentReader;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameParser;
import dev.aguiwire.codec.internal.framing.FrameSplitter;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An SSE stream: what the parser remembers of earlier deltas changes no frame and no event. */
public final class DeltasFuzzer {
  private static final Limits SMALL = Limits.defaults().withMaxFrameBytes(200).withMaxDepth(3);

  private DeltasFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    List<String> expected = new ArrayList<>();
    FrameSplitter plain =
        FrameSplitter.of(WireFormat.SSE, SMALL, frame -> expected.add(describe(frame)));
    feed(plain, input, input.length, expected);
    for (int piece : List.of(input.length, 60 + Math.floorMod(Arrays.hashCode(input), 200))) {
      List<String> seen = new ArrayList<>();
      FrameParser parser = new FrameParser(WireFormat.SSE, SMALL, ProtocolVersion.V1_0);
      FrameSplitter fused =
          parser.splitter(
              frame -> {
                seen.add(describe(frame));
                requireReferenceResult(frame, parser.tryClean(frame));
              });
      feed(fused, input, piece, seen);
      same(expected, seen, "the frames");
    }
  }

  private static void requireReferenceResult(Frame frame, Event fast) {
    if (fast != null) {
      List<Object> faults = new ArrayList<>();
      JsonValue json = DocumentReader.read(frame.text(), SMALL, false, faults::add);
      Event reference = Binder.DEFAULT.bind(json, Event.class, faults::add);
      holds(faults.isEmpty() && frame.isValidUtf8(), "not clean");
      same(Unbinder.toJson(reference).toString(), Unbinder.toJson(fast).toString(), "the event");
    }
  }

  static List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>();
    for (String head :
        List.of(
            "{\"type\":\"TEXT_MESSAGE_CONTENT\",\"messageId\":\"m\",\"delta\":",
            "{\"type\":\"REASONING_MESSAGE_CONTENT\",\"messageId\":\"m\",\"delta\":",
            "{\"type\":\"TOOL_CALL_ARGS\",\"toolCallId\":\"é\",\"delta\":",
            "{\"type\":\"TOOL_CALL_ARGS\",\"toolCallId\":\"c\",\"delta\":\ndata: ")) {
      String bare = "data: " + head + "\"a\\né\"}\n\n";
      for (String more :
          List.of("", ",\"timestamp\":1,\"rawEvent\":[{}]", ",\"subagentRunId\":\"s\"")) {
        String other = "data: " + head + "\"b\"" + more + "}\n\n";
        seeds.add((bare + other + "id: 1\n" + bare + bare).getBytes(UTF_8));
      }
    }
    return seeds;
  }
}
