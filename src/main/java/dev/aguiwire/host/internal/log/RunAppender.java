package dev.aguiwire.host.internal.log;

import dev.aguiwire.event.ActivityDeltaEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.ReasoningMessageChunkEvent;
import dev.aguiwire.event.ReasoningMessageContentEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.TextMessageChunkEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.host.RunLogException;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.run.EventSink;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Writes one run into the log. If it is closed early, the run is ended as lost. */
public final class RunAppender implements EventSink {
  private final RunStore store;
  private final LocalRuns localRuns;
  private final long run;
  private final CompletableFuture<Void> cancellation;
  private volatile Supplier<List<JsonObject>> checkpoints = List::of;
  private boolean failed;
  private boolean ended;

  public RunAppender(RunStore store, LocalRuns localRuns, long run) {
    this.store = store;
    this.localRuns = localRuns;
    this.run = run;
    this.cancellation = localRuns.add(run);
  }

  /** Cancels the run when anyone asks or has asked, and stores its checkpoints at its end. */
  public void attach(Runnable cancel, Supplier<List<JsonObject>> checkpoints) {
    this.checkpoints = checkpoints;
    var unused = cancellation.thenRun(cancel);
  }

  @Override
  public void accept(Event event) throws IOException {
    if (failed) {
      throw new IOException("an earlier event was not stored, so none may follow it");
    }
    failed = true;
    boolean last = StoredJson.isTerminal(event);
    byte[] frame =
        StoredJson.write(last ? StoredJson.withCheckpoints(event, checkpoints.get()) : event);
    try {
      if (!(mayLag(event) ? store.appendBehind(run, frame) : store.append(run, frame, last))) {
        throw new IOException("the run has already been ended in the log");
      }
    } catch (RunLogException e) {
      LogWarnings.warn("stopping a run, because its events cannot be stored", e);
      throw new IOException(e);
    }
    failed = false;
    ended = last;
    if (event instanceof RunStartedEvent && store.followsDroppedThread(run)) {
      accept(StoredJson.THREAD_LOST);
    }
  }

  /**
   * Tells whether an event only adds to what is being shown. A change of state does not, and nor
   * does a chunk of a call, which may be the call's last event before the agent makes it.
   */
  private static boolean mayLag(Event event) {
    return event instanceof TextMessageContentEvent
        || event instanceof ReasoningMessageContentEvent
        || event instanceof ToolCallArgsEvent
        || event instanceof TextMessageChunkEvent
        || event instanceof ReasoningMessageChunkEvent
        || event instanceof ActivityDeltaEvent;
  }

  @Override
  public void close() {
    localRuns.remove(run);
    if (ended) {
      return;
    }
    try {
      store.abandon(run, StoredJson.write(StoredJson.RUN_LOST));
    } catch (RunLogException e) {
      LogWarnings.warn("could not end a lost run; it ends when its lease runs out", e);
    }
  }
}
