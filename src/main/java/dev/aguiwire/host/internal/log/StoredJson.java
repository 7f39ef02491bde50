package dev.aguiwire.host.internal.log;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.event.CustomEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventBase;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.host.internal.log.RunStore.StoredFrame;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How events and conversations are written into a store, and read back. */
public final class StoredJson {
  /** Stands in for the terminal event of a run that has none. */
  public static final RunErrorEvent RUN_LOST =
      RunErrorEvent.of("The run stopped without an ending: the process that ran it is gone.")
          .withCode("run_lost");

  /** Stands in for the rest of a run when that is damaged or no longer kept. */
  public static final RunErrorEvent LOG_INCOMPLETE =
      RunErrorEvent.of("The end of the run cannot be read from its log.")
          .withCode("log_incomplete");

  /** Tells a client that its run has only the request to go on. */
  public static final CustomEvent THREAD_LOST =
      CustomEvent.of(
          "agui-wire.thread_lost",
          JsonObject.EMPTY.with(
              "message", "The server dropped this thread's messages and state to make room."));

  // Whatever size a producer could write, a follower has to be able to read.
  public static final Limits LIMITS =
      Limits.defaults()
          .withMaxFrameBytes(Integer.MAX_VALUE - 16)
          .withMaxDepth(Integer.MAX_VALUE)
          .withMaxNumberLength(Integer.MAX_VALUE)
          .withMaxOpenItems(Integer.MAX_VALUE)
          .withMaxStateSize(Integer.MAX_VALUE)
          .withMaxStateDepth(Integer.MAX_VALUE);

  private static final AgUiJson JSON = AgUiJson.tolerant().withLimits(LIMITS);

  /** A member of a run's last frame, so that the ending and what it leaves are stored as one. */
  private static final String CHECKPOINTS = "agui-wire.checkpoints";

  private StoredJson() {}

  public static byte[] write(Object value) {
    return JSON.encodeToBytes(value);
  }

  /** Returns the tree of an object that {@link #write} gave. */
  public static JsonObject readObject(byte[] json) {
    return (JsonObject) JSON.decode(json, JsonValue.class);
  }

  /** Returns the value, or warns and returns null if the frame cannot be read. */
  public static <T> @Nullable T read(StoredFrame frame, Class<T> type, long run) {
    try {
      return JSON.decode(frame.json, type);
    } catch (AgUiException e) {
      LogWarnings.warn(
          "skipped frame " + frame.sequence + " of stored run " + run + ": " + e.getMessage());
      return null;
    }
  }

  public static Event withCheckpoints(Event last, List<? extends JsonValue> checkpoints) {
    EventBase base = last.base();
    JsonObject extensions =
        checkpoints.isEmpty()
            ? base.extensions().without(CHECKPOINTS)
            : base.extensions().with(CHECKPOINTS, JsonArray.of(checkpoints));
    return last.withBase(base.withExtensions(extensions));
  }

  public static List<JsonValue> checkpointsOf(Event last) {
    return last.base().extensions().get(CHECKPOINTS) instanceof JsonArray kept
        ? kept.elements()
        : List.of();
  }

  public static boolean isTerminal(Event event) {
    return event instanceof RunFinishedEvent || event instanceof RunErrorEvent;
  }
}
