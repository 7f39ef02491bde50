package dev.aguiwire.host.internal.log;

import dev.aguiwire.event.Event;
import dev.aguiwire.host.RunLog;
import dev.aguiwire.host.RunLogException;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.run.EventSink;
import dev.aguiwire.run.RunWriter;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Writes one run into the log. If it is closed early, the run is ended as lost. */
public final class RunAppender implements EventSink {
  private static final System.Logger LOG = System.getLogger(RunLog.class.getName());

  private final RunStore store;
  private final LocalRuns localRuns;
  private final Runnable stored;
  private final long run;
  private final CompletableFuture<Void> cancellation;
  private volatile Supplier<List<JsonObject>> checkpoints = List::of;
  private boolean failed;
  private boolean ended;

  public RunAppender(RunStore store, LocalRuns localRuns, Runnable stored, long run) {
    this.store = store;
    this.localRuns = localRuns;
    this.stored = stored;
    this.run = run;
    this.cancellation = localRuns.add(run);
  }

  /** Cancels the writer when anyone asks or has asked, and stores its checkpoints at its end. */
  public void attach(RunWriter writer) {
    checkpoints = writer::checkpoints;
    var unused = cancellation.thenRun(writer::cancel);
  }

  @Override
  public void accept(Event event) throws IOException {
    if (failed) {
      throw new IOException("an earlier event was not stored, so none may follow it");
    }
    failed = true;
    boolean last = StoredJson.isTerminal(event);
    Event whole = last ? StoredJson.withCheckpoints(event, checkpoints.get()) : event;
    try {
      if (!store.append(run, StoredJson.write(whole), last)) {
        throw new IOException("the run has already been ended in the log");
      }
    } catch (RunLogException e) {
      LOG.log(Level.WARNING, "stopping a run, because its events cannot be stored", e);
      throw new IOException(e);
    }
    failed = false;
    ended = last;
    stored.run();
  }

  @Override
  public void close() {
    localRuns.remove(run);
    if (ended) {
      return;
    }
    try {
      store.append(run, StoredJson.write(StoredJson.RUN_LOST), true);
      stored.run();
    } catch (RunLogException e) {
      LOG.log(Level.WARNING, "could not end a lost run; it ends when its lease runs out", e);
    }
  }
}
