package dev.aguiwire.host.internal.log.postgres;

import dev.aguiwire.host.RunLogException;
import dev.aguiwire.host.internal.log.BackgroundLoop;
import dev.aguiwire.host.internal.log.LogWarnings;
import dev.aguiwire.host.internal.log.postgres.Database.Session;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Deletes expired runs and old notes of changes, in small batches and on a thread of its own. */
final class Purger {
  private static final long INTERVAL_NANOS = TimeUnit.MINUTES.toNanos(1);
  private static final Duration SILENCE = Duration.ofMinutes(10);
  private static final int RUNS_PER_BATCH = 50;
  private static final int CHANGES_PER_BATCH = 20_000;

  private static final String EXPIRED =
      "SELECT number FROM agui_run WHERE ended_at < now() - "
          + RunQueries.MILLISECONDS
          + " OR (ended_at IS NULL AND lease_until < now() - "
          + RunQueries.MILLISECONDS
          + ") LIMIT ? FOR UPDATE SKIP LOCKED";

  private static final String CHANGES =
      "DELETE FROM agui_change WHERE ctid = ANY (ARRAY(SELECT ctid FROM agui_change"
          + " WHERE made_at < now() - interval '2 minutes' LIMIT ? FOR UPDATE SKIP LOCKED))";

  private final Database database;
  private final long retentionMillis;
  private final BackgroundLoop loop;
  private final AtomicLong due = new AtomicLong(System.nanoTime());

  Purger(Database database, Duration retention) {
    this.database = database;
    this.retentionMillis = retention.toMillis();
    this.loop = new BackgroundLoop("agui-run-purge", "delete expired runs", this::purge);
  }

  /** Starts a purge if a minute has passed since the last, and returns at once. */
  void startIfDue() {
    long when = due.get();
    long now = System.nanoTime();
    if (now - when >= 0 && due.compareAndSet(when, now + INTERVAL_NANOS)) {
      loop.start();
    }
  }

  private boolean purge() {
    try {
      return database.transaction(SILENCE, this::deleteRuns) == RUNS_PER_BATCH
          || database.transaction(SILENCE, session -> session.update(CHANGES, CHANGES_PER_BATCH))
              == CHANGES_PER_BATCH;
    } catch (RunLogException e) {
      LogWarnings.warn("could not delete expired runs; will try again in a minute", e);
      return false;
    }
  }

  /** A run takes its events with it, and a thread's latest run the conversation. */
  private int deleteRuns(Session session) throws SQLException {
    List<Long> runs = session.numbers(EXPIRED, retentionMillis, retentionMillis, RUNS_PER_BATCH);
    if (runs.isEmpty()) {
      return 0;
    }
    Quotations.release(session, runs);
    return session.update("DELETE FROM agui_run WHERE number = ANY (?)", session.bigints(runs));
  }
}
