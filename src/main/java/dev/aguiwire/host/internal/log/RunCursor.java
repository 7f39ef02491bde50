package dev.aguiwire.host.internal.log;

import dev.aguiwire.event.Event;
import dev.aguiwire.host.internal.log.RunStore.FramePage;
import dev.aguiwire.host.internal.log.RunStore.RunProgress;
import dev.aguiwire.host.internal.log.RunStore.StoredFrame;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A position in one stored run. It never waits, and holds one page at most. */
public final class RunCursor {
  private final RunStore store;
  private final long run;
  private final Queue<StoredFrame> page = new ArrayDeque<>();
  private long read;
  private long delivered;
  private boolean done;
  private List<JsonValue> checkpoints = List.of();

  public RunCursor(RunStore store, long run, long after) {
    this.store = store;
    this.run = run;
    this.read = after;
    this.delivered = after;
  }

  public boolean isDone() {
    return done;
  }

  /** Returns the number of the event that {@link #next} gave last. */
  public long sequence() {
    return delivered;
  }

  /** Returns the number of the last frame that was passed, readable or not. */
  public long position() {
    return read;
  }

  /** Returns what the run left to the next, once the cursor is done. No follower sees it. */
  public List<JsonValue> checkpoints() {
    return checkpoints;
  }

  /** Returns the next event, or null if there is none yet or the run is over. */
  public @Nullable Event next() {
    return next(after -> store.read(run, after));
  }

  /** Like {@link #next()}, with the page after a sequence number read in the caller's way. */
  @Nullable Event next(LongFunction<@Nullable FramePage> pages) {
    while (!done) {
      StoredFrame frame = page.poll();
      if (frame != null) {
        read = frame.sequence;
        Event event = StoredJson.read(frame, Event.class, run);
        if (event != null) {
          return deliver(read, event);
        }
        continue;
      }
      FramePage next = pages.apply(read);
      if (next == null) {
        return deliver(Math.max(read, delivered + 1), StoredJson.LOG_INCOMPLETE);
      } else if (!next.frames().isEmpty()) {
        page.addAll(next.frames());
      } else if (next.progress() == RunProgress.RUNNING) {
        return null;
      } else if (next.progress() == RunProgress.ORPHANED) {
        // Stored rather than made up, so that every follower sees one ending under one number.
        store.endIfOrphaned(run, StoredJson.write(StoredJson.RUN_LOST));
      } else if (delivered < next.lastSequence()) {
        return deliver(next.lastSequence(), StoredJson.LOG_INCOMPLETE);
      } else {
        done = true;
      }
    }
    return null;
  }

  private Event deliver(long sequence, Event event) {
    delivered = sequence;
    done = StoredJson.isTerminal(event);
    if (done) {
      checkpoints = StoredJson.checkpointsOf(event);
      return StoredJson.withCheckpoints(event, List.of());
    }
    return event;
  }
}
