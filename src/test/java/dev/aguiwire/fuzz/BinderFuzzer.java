package dev.aguiwire.fuzz;

import static dev.aguiwire.fuzz.Claims.harmless;
import static dev.aguiwire.fuzz.Claims.holds;
import static dev.aguiwire.fuzz.Claims.same;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.DecodingException;
import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameParser;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.internal.shape.Problem;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonPointer;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.MalformedJsonException;
import dev.aguiwire.json.internal.TreeReader;
import dev.aguiwire.testing.JsonMeasures;
import java.util.ArrayList;
import java.util.List;

/** The binder never throws, and the fast paths say just what Jackson and the binder say. */
public final class BinderFuzzer {
  private static final Limits SMALL = Limits.defaults().withMaxDepth(9).withMaxNumberLength(30);
  private static final TreeReader REFERENCE =
      new TreeReader(SMALL.maxDepth(), SMALL.maxNumberLength());
  private static final AgUiJson TOLERANT = AgUiJson.tolerant().withLimits(SMALL);

  private BinderFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    Frame frame = Frame.of(input, 0, input.length, 1);
    FrameParser parser = new FrameParser(WireFormat.SSE, SMALL, ProtocolVersion.V1_0);
    Event clean = parser.tryClean(frame);
    same(clean, parser.tryClean(frame), "once the parser's caches are filled");

    List<JsonPointer> duplicates = new ArrayList<>();
    JsonValue json;
    try {
      json = REFERENCE.read(frame.text(), duplicates::add);
    } catch (MalformedJsonException malformed) {
      same(null, clean, "the fast path on malformed JSON");
      requireRefusal(() -> parser.parse(frame));
      return;
    }
    List<JsonPointer> reported = new ArrayList<>();
    JsonValue tree = parser.parse(frame, reported::add);
    same(json.toString(), tree.toString(), "the fast tree");
    same(JsonMeasures.of(json), JsonMeasures.of(tree), "the depths and lengths");
    same(duplicates, reported, "the repeated names");

    List<Problem> problems = new ArrayList<>();
    Event event = Binder.DEFAULT.bind(json, Event.class, problems::add);
    problems.forEach(problem -> harmless(problem.message()));
    Binder.DEFAULT.withSalvage().withUnknownStripped().bind(json, Event.class, problem -> {});
    if (clean != null) {
      holds(problems.isEmpty() && duplicates.isEmpty() && frame.isValidUtf8(), "not clean");
      same(text(event), text(clean), "the fast path");
    }
    if (problems.stream().anyMatch(Problem::isFatal)) {
      requireRefusal(() -> TOLERANT.decodeEvent(input));
      return;
    }
    same(text(event), text(TOLERANT.decodeEvent(input)), "tolerant decoding");
    same(text(event), TOLERANT.encode(event), "the fast writer");
    same(event, TOLERANT.decodeEvent(text(event)), "after a round trip");
  }

  /** Text shows differences of order and digits, which equality does not. */
  private static String text(Event event) {
    return Unbinder.toJson(event).toString();
  }

  private static void requireRefusal(Runnable decoding) {
    try {
      decoding.run();
    } catch (DecodingException | LimitExceededException refused) {
      harmless(refused.getMessage());
      return;
    }
    throw new AssertionError("what the reference refuses was accepted");
  }
}
