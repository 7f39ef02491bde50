package dev.aguiwire.bench;

import static dev.aguiwire.bench.Conversation.event;
import static dev.aguiwire.bench.Conversation.operation;
import static dev.aguiwire.bench.GrowthTasks.FACTOR;
import static dev.aguiwire.bench.GrowthTasks.UNITS;
import static dev.aguiwire.bench.GrowthTasks.each;
import static dev.aguiwire.bench.GrowthTasks.id;
import static dev.aguiwire.bench.GrowthTasks.join;

import dev.aguiwire.bench.Contest.Table;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.PipelineSession;
import dev.aguiwire.stream.Transcript;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * The same number of events, against a state or history and against one ten times its size. That
 * background is loaded before the timing, into a session that stays open with a listener attached.
 */
final class BackgroundTasks {
  /** How much more an event may cost if its cost is the logarithm of the background's size. */
  static final double LOGARITHMIC_GROWTH = Math.log(UNITS * FACTOR) / Math.log(UNITS);

  private static final int EVENTS = 2_000;
  private static final int FEW_KEYS = 50;

  private BackgroundTasks() {}

  static List<Contest> contests() {
    return List.of(
        patching("patch-in-large-state", EVENTS, size -> 1),
        patching("patch-few-all-over-state", FEW_KEYS, size -> size / FEW_KEYS),
        patching("patch-many-all-over-state", EVENTS, size -> size / EVENTS),
        against(
            "delta-after-history",
            BackgroundTasks::history,
            size -> each(EVENTS, i -> List.of(delta())),
            transcript -> GrowthTasks.last(transcript).content().length(),
            EVENTS));
  }

  private static Contest patching(String name, int keys, IntUnaryOperator distanceAtSize) {
    return against(
        name,
        BackgroundTasks::state,
        size -> patches(keys, distanceAtSize.applyAsInt(size)),
        BackgroundTasks::patchedKeys,
        keys);
  }

  /** Makes a contest, in which {@code changed} must find what is expected in the result. */
  private static Contest against(
      String name,
      IntFunction<List<JsonObject>> background,
      IntFunction<List<JsonObject>> events,
      ToLongFunction<Transcript> changed,
      long expected) {
    Contest.Tasks tasks =
        contender -> {
          int size = Integer.parseInt(contender);
          var run = new OpenRun(background.apply(size));
          byte[] sse = Workload.of(events.apply(size)).sse();
          run.feed(sse, change -> {});
          Transcript transcript = run.session.transcript();
          Task.require(transcript.warnings(), List.of(), name);
          Task.require(changed.applyAsLong(transcript), expected, name);
          return results -> {
            run.feed(sse, results);
            return EVENTS;
          };
        };
    List<String> sizes = List.of("" + UNITS, "" + UNITS * FACTOR);
    return new Contest(name, Table.BACKGROUND, 150, sizes, tasks, List.of());
  }

  private static final class OpenRun {
    private Consumer<Object> results = change -> {};
    private final PipelineSession session =
        Pipeline.standard().open(new Changes(change -> results.accept(change)));

    OpenRun(List<JsonObject> background) {
      JsonObject started = event("RUN_STARTED").with("threadId", "t").with("runId", "r");
      join(List.of(started), background).forEach(session::accept);
    }

    void feed(byte[] sse, Consumer<Object> results) {
      this.results = results;
      for (int at = 0; at < sse.length; at += Codec.PIECE) {
        int length = Math.min(Codec.PIECE, sse.length - at);
        Task.require(session.acceptBytes(WireFormat.SSE, sse, at, length), true, "the pipeline");
      }
    }
  }

  /** The first ids come last, where they take longest to reach. */
  private static List<JsonObject> state(int size) {
    JsonObject.Builder state = JsonObject.builder();
    IntStream.range(0, size).forEach(i -> state.put(id(size - 1 - i), 0));
    return List.of(event("STATE_SNAPSHOT").with("snapshot", state.build()));
  }

  /** Patches for keys at even distances. A prime step visits them all, out of order. */
  private static List<JsonObject> patches(int keys, int distance) {
    return each(
        EVENTS,
        i -> {
          JsonObject replace =
              operation("replace", "/" + id(i * 7_919 % keys * distance)).with("value", 1);
          return List.of(event("STATE_DELTA").with("delta", JsonArray.of(replace)));
        });
  }

  private static long patchedKeys(Transcript transcript) {
    var state = (JsonObject) transcript.state();
    return state.members().values().stream().filter(JsonNumber.of(1)::equals).count();
  }

  private static List<JsonObject> history(int size) {
    JsonObject open = event("TEXT_MESSAGE_START").with("messageId", "last");
    return join(each(size, GrowthTasks::message), List.of(open));
  }

  private static JsonObject delta() {
    return event("TEXT_MESSAGE_CONTENT").with("messageId", "last").with("delta", "x");
  }
}
