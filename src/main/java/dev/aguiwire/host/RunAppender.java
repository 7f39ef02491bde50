package dev.aguiwire.host;

import dev.aguiwire.event.Event;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.run.EventSink;
import dev.aguiwire.run.RunWriter;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Writes one run into the log. If it is closed early, the run is ended as lost. */
final class RunAppender implements EventSink {
  private static final System.Logger LOG = System.getLogger(RunLog.class.getName());

  private final RunLog log;
  private final ThreadKey thread;
  private final long run;
  private final CompletableFuture<Void> cancellation;
  private volatile Supplier<List<JsonObject>> checkpoints = List::of;
  private boolean failed;
  private boolean ended;

  RunAppender(RunLog log, ThreadKey thread, long run) {
    this.log = log;
    this.thread = thread;
    this.run = run;
    this.cancellation = log.localRuns().add(run);
  }

  long run() {
    return run;
  }

  /** Cancels the writer when anyone asks or has asked, and stores its checkpoints at its end. */
  void attach(RunWriter writer) {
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
    Event stored = last ? StoredJson.withCheckpoints(event, checkpoints.get()) : event;
    try {
      if (!log.store().append(run, StoredJson.write(stored), last)) {
        throw new IOException("the run has already been ended in the log");
      }
    } catch (RunLogException e) {
      LOG.log(Level.WARNING, "stopping a run, because its events cannot be stored", e);
      throw new IOException(e);
    }
    failed = false;
    ended = last;
    log.watchers().wake(thread);
  }

  @Override
  public void close() {
    log.localRuns().remove(run);
    if (ended) {
      return;
    }
    try {
      log.store().append(run, StoredJson.write(StoredJson.RUN_LOST), true);
      log.watchers().wake(thread);
    } catch (RunLogException e) {
      LOG.log(Level.WARNING, "could not end a lost run; it ends when its lease runs out", e);
    }
  }
}
