package dev.aguiwire.host.internal.log.postgres;

import dev.aguiwire.host.RunLogException;
import dev.aguiwire.host.internal.log.BackgroundLoop;
import dev.aguiwire.host.internal.log.RunStore.StoredFrame;
import dev.aguiwire.host.internal.log.postgres.Database.Session;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/**
 * Stores the frames of all this process's runs, on one thread. Whatever arrives during one commit
 * goes into the next, so nothing waits for a timer.
 */
final class Committer {
  private static final int MOST_FRAMES = 4_096;
  private static final long MOST_BYTES = 4 << 20;

  /** How much of what it has stored the process keeps at hand for its followers. */
  private static final long RECENT_BYTES = 8 << 20;

  /** The rough cost in the heap of the objects around a batch's frames. */
  private static final int BATCH_OVERHEAD = 256;

  private static final long IDLE_SECONDS = 5;

  /**
   * The row lock shuts out a writer whose run another has ended or fenced. The row is not updated
   * until the run ends: behind an old snapshot, its dead versions would slow each append more.
   * Frames are taken only if the one before them is there, which after a failover it may not be.
   */
  private static final String APPEND =
      """
      WITH batch AS (
        SELECT * FROM unnest(?::bigint[], ?::bigint[], ?::bigint[], ?::bigint[]) b (run, writer, first, ending)),
      open_run AS (
        SELECT number, ending FROM batch JOIN agui_run ON number = run AND agui_run.writer = batch.writer
        WHERE number = ANY (?) AND ended_at IS NULL AND NOT fenced
          AND coalesce((SELECT true FROM agui_event e WHERE e.run = batch.run AND sequence = first - 1), first = 1)
        ORDER BY number FOR NO KEY UPDATE OF agui_run),
      ended AS (
        UPDATE agui_run SET ended_at = now(), last_sequence = (SELECT ending FROM open_run o WHERE o.number = agui_run.number)
        WHERE number = ANY (ARRAY(SELECT number FROM open_run WHERE ending > 0))),
      announced AS (INSERT INTO agui_change (origin, threads) VALUES (?, ?)),
      added AS (
        INSERT INTO agui_event SELECT * FROM unnest(?::bigint[], ?::bigint[], ?::bytea[]) f (run, sequence, frame)
        WHERE run IN (SELECT number FROM open_run)
      """;

  private static final String FIRST_APPEND = APPEND + ") SELECT number FROM open_run";

  /** A commit whose answer was lost may have gone through. Frames have their numbers already. */
  private static final String REPEATED_APPEND =
      APPEND + " ON CONFLICT DO NOTHING) SELECT number FROM open_run";

  private record Recent(RunBuffer buffer, long bytes) {}

  private final Database database;
  private final ChangeFeed changes;
  private final BlockingQueue<RunBuffer> due = new LinkedBlockingQueue<>();
  private final BackgroundLoop loop;
  private final Queue<Recent> recent = new ArrayDeque<>();
  private long recentBytes;

  Committer(Database database, ChangeFeed changes) {
    this.database = database;
    this.changes = changes;
    this.loop = new BackgroundLoop("agui-run-commits", "store events", this::commitNext);
  }

  /** Takes a buffer in which frames are waiting. */
  void enqueue(RunBuffer buffer) {
    due.add(buffer);
    try {
      loop.start();
    } catch (Error noThread) {
      due.remove(buffer);
      buffer.stop(database.failure("no thread could be started to store events", noThread));
    }
  }

  private boolean commitNext() throws InterruptedException {
    RunBuffer next = due.poll(IDLE_SECONDS, TimeUnit.SECONDS);
    if (next == null) {
      trimRecent(0);
      return false;
    }
    List<RunBuffer.Batch> batches = new ArrayList<>();
    try {
      int frames = 0;
      long bytes = 0;
      while (next != null) {
        RunBuffer.Batch batch = next.take();
        batches.add(batch);
        frames += batch.frames().size();
        bytes += batch.bytes();
        next = frames < MOST_FRAMES && bytes < MOST_BYTES ? due.poll() : null;
      }
      commit(batches, new AtomicBoolean());
    } catch (RuntimeException | Error e) {
      // No writer may be left waiting for an answer.
      RunLogException failure = database.failure("events could not be stored: " + e, e);
      for (RunBuffer.Batch batch : batches) {
        if (batch.buffer().stored() < batch.last().sequence) {
          batch.buffer().stop(failure);
        }
      }
      if (next != null) {
        next.stop(failure);
      }
      throw e;
    }
    return true;
  }

  private void commit(List<RunBuffer.Batch> batches, AtomicBoolean tried) {
    Set<Long> stored;
    try {
      stored = database.retrying(database.lease(), () -> attempt(batches, tried.getAndSet(true)));
    } catch (RunLogException e) {
      if (batches.size() > 1 && Database.isLasting(e)) {
        // One run's frame must not cost the others theirs.
        commit(batches.subList(0, batches.size() / 2), tried);
        commit(batches.subList(batches.size() / 2, batches.size()), tried);
      } else {
        batches.forEach(batch -> batch.buffer().stop(e));
      }
      return;
    }
    for (RunBuffer.Batch batch : batches) {
      answer(batch, stored.contains(batch.buffer().run));
    }
    trimRecent(RECENT_BYTES);
  }

  private void answer(RunBuffer.Batch batch, boolean stored) {
    RunBuffer buffer = batch.buffer();
    if (!stored) {
      buffer.stop(null);
      return;
    }
    if (batch.ends()) {
      // Before the writer goes on and the buffer goes, followers must know to ask the database.
      changes.invalidate(buffer.thread);
    }
    if (buffer.commit(batch)) {
      due.add(buffer);
    }
    long bytes = BATCH_OVERHEAD + batch.frames().stream().mapToLong(StoredFrame::heapBytes).sum();
    recent.add(new Recent(buffer, bytes));
    recentBytes += bytes;
    changes.wake(buffer.thread);
  }

  private void trimRecent(long bytes) {
    while (recentBytes > bytes) {
      Recent oldest = recent.remove();
      oldest.buffer().forgetOldestBatch();
      recentBytes -= oldest.bytes();
    }
  }

  /** Returns the runs whose batches are stored. */
  private Set<Long> attempt(List<RunBuffer.Batch> batches, boolean repeated) {
    Duration silence =
        database.silenceFor(batches.stream().mapToLong(RunBuffer.Batch::bytes).sum());
    try {
      return database.transaction(
          silence,
          session -> {
            Set<Long> stored = new HashSet<>(append(session, batches, repeated));
            for (RunBuffer.Batch batch : batches) {
              long run = batch.buffer().run;
              if (repeated && batch.ends() && !stored.contains(run) && isStored(session, batch)) {
                stored.add(run);
              }
            }
            return stored;
          });
    } catch (RunLogException e) {
      throw e;
    } catch (RuntimeException | Error e) {
      // Such as a pool's own exception, or a moment without memory: worth another attempt.
      throw database.failure("events could not be stored: " + e, e);
    }
  }

  private List<Long> append(Session session, List<RunBuffer.Batch> batches, boolean repeated)
      throws SQLException {
    List<Long> runs = new ArrayList<>();
    List<Long> sequences = new ArrayList<>();
    List<byte[]> frames = new ArrayList<>();
    for (RunBuffer.Batch batch : batches) {
      Long run = batch.buffer().run;
      for (StoredFrame frame : batch.frames()) {
        runs.add(run);
        sequences.add(frame.sequence);
        frames.add(frame.json);
      }
    }
    Object numbers = column(session, batches, batch -> batch.buffer().run);
    return session.numbers(
        repeated ? REPEATED_APPEND : FIRST_APPEND,
        numbers,
        column(session, batches, batch -> batch.buffer().writer),
        column(session, batches, batch -> batch.first().sequence),
        column(session, batches, batch -> batch.ends() ? batch.last().sequence : 0L),
        numbers,
        changes.origin(),
        column(session, batches, batch -> batch.buffer().thread),
        session.bigints(runs),
        session.bigints(sequences),
        session.byteas(frames));
  }

  private static Object column(
      Session session, List<RunBuffer.Batch> batches, Function<RunBuffer.Batch, Long> value)
      throws SQLException {
    return session.bigints(batches.stream().map(value).toList());
  }

  /** Tells a run that an earlier attempt ended from one that somebody else did. */
  private static boolean isStored(Session session, RunBuffer.Batch batch) throws SQLException {
    String sql = "SELECT run FROM agui_event WHERE run = ? AND sequence = ? AND frame = ?";
    StoredFrame last = batch.last();
    return !session.numbers(sql, batch.buffer().run, last.sequence, last.json).isEmpty();
  }
}
