package dev.aguiwire.host;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.host.RunStore.Frame;
import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;

/** How events and conversations are written into a store, and read back. */
final class StoredJson {
  /** Stands in for the terminal event of a run that has none. */
  static final RunErrorEvent RUN_LOST =
      RunErrorEvent.of("The run stopped without an ending: the process that ran it is gone.")
          .withCode("run_lost");

  /** Stands in for the rest of a run when that is damaged or no longer kept. */
  static final RunErrorEvent LOG_INCOMPLETE =
      RunErrorEvent.of("The end of the run cannot be read from its log.")
          .withCode("log_incomplete");

  private static final System.Logger LOG = System.getLogger(RunLog.class.getName());

  // Whatever size a producer could write, a follower has to be able to read.
  private static final AgUiJson JSON =
      AgUiJson.tolerant().withLimits(Limits.defaults().withMaxFrameBytes(Integer.MAX_VALUE - 16));

  private StoredJson() {}

  static byte[] write(Object value) {
    return JSON.encodeToBytes(value);
  }

  /** Returns the value, or warns and returns null if the frame cannot be read. */
  static <T> @Nullable T read(Frame frame, Class<T> type, long run) {
    try {
      return JSON.decode(frame.json, type);
    } catch (AgUiException e) {
      LOG.log(
          Level.WARNING,
          () ->
              "skipped frame " + frame.sequence + " of stored run " + run + ": " + e.getMessage());
      return null;
    }
  }

  static boolean isTerminal(Event event) {
    return event instanceof RunFinishedEvent || event instanceof RunErrorEvent;
  }
}
