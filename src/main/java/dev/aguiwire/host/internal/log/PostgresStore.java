package dev.aguiwire.host.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.host.internal.log.Database.Session;
import dev.aguiwire.id.RunId;
import dev.aguiwire.json.JsonValue;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Runs in PostgreSQL, shared by several processes. A writer holds a lease on its run; only the
 * database's clock is consulted, so the replicas' clocks need not agree.
 */
public final class PostgresStore implements RunStore {
  private static final Duration LONGEST_RENEWAL_INTERVAL = Duration.ofSeconds(1);
  private static final long PURGE_INTERVAL_NANOS = TimeUnit.MINUTES.toNanos(1);
  private static final int PURGE_BATCH = 200;

  private static final String MILLISECONDS = "? * interval '1 millisecond'";
  private static final String PROGRESS =
      "CASE WHEN ended_at IS NOT NULL THEN 'ENDED' WHEN lease_until < now() THEN 'ORPHANED'"
          + " ELSE 'RUNNING' END";
  private static final String KEPT_OF_THREAD =
      " FROM agui_run WHERE thread_key = ? AND coalesce(ended_at, lease_until) > now() - "
          + MILLISECONDS;

  // The row lock of the update orders the frames, and shuts out a writer that was given up for
  // dead.
  private static final String APPEND =
      """
      WITH open_run AS (
        UPDATE agui_run SET last_sequence = last_sequence + 1, ended_at = CASE WHEN ? THEN now() END
        WHERE number = ? AND ended_at IS NULL AND (? OR lease_until < now())
        RETURNING number, last_sequence)
      INSERT INTO agui_event SELECT number, last_sequence, ? FROM open_run
      """;

  private static final String READ =
      "SELECT "
          + PROGRESS
          + """
          , last_sequence, page.sequence, page.frame
          FROM agui_run LEFT JOIN (
            SELECT sequence, frame, sum(length(frame)) OVER (ORDER BY sequence) - length(frame) AS before
            FROM (SELECT * FROM agui_event WHERE run = ? AND sequence > ? ORDER BY sequence LIMIT ?) later
          ) page ON page.before < ?
          WHERE number = ? ORDER BY page.sequence
          """;

  private final Database database;
  private final Duration retention;
  private final Duration lease;
  private final AtomicLong nextPurge = new AtomicLong(System.nanoTime());

  public PostgresStore(Database database, Duration retention, Duration lease) {
    this.database = database;
    this.retention = retention;
    this.lease = lease;
  }

  @Override
  public long begin(ThreadKey thread, RunId runId, long previous, byte[] start) {
    purgeIfDue();
    byte[] threadKey = keyOf(thread);
    byte[] runKey = digest(json(runId.value()));
    return database.transaction(
        session -> {
          session.lock(ByteBuffer.wrap(threadKey).getLong());
          if (find(session, thread, runId) != NONE) {
            return DUPLICATE;
          }
          Latest latest = latest(session, thread);
          if (latest != null && (latest.run() != previous || latest.progress() != Progress.ENDED)) {
            return BUSY;
          }
          // A run of this id can only be one that is past retention, and not yet purged.
          session.update(
              "DELETE FROM agui_run WHERE thread_key = ? AND run_key = ?", threadKey, runKey);
          session.update("UPDATE agui_run SET start = NULL WHERE number = ?", previous);
          return first(
              session,
              "INSERT INTO agui_run (thread_key, run_key, ids, start, lease_until)"
                  + " VALUES (?, ?, ?, ?, clock_timestamp() + "
                  + MILLISECONDS
                  + ") RETURNING number",
              threadKey,
              runKey,
              json(thread.principal(), thread.threadId().value(), runId.value()),
              start,
              lease.toMillis());
        });
  }

  @Override
  public boolean append(long run, byte[] frame, boolean last) {
    return database.statement(session -> session.update(APPEND, last, run, true, frame)) > 0;
  }

  @Override
  public void endIfOrphaned(long run, byte[] frame) {
    database.statement(session -> session.update(APPEND, true, run, false, frame));
  }

  @Override
  public @Nullable Page read(long run, long after) {
    List<Frame> frames = new ArrayList<>();
    Database.Row<Page> collecting =
        row -> {
          byte[] json = row.getBytes(4);
          if (json != null) {
            frames.add(new Frame(row.getLong(3), json));
          }
          return new Page(frames, progress(row), row.getLong(2));
        };
    List<Page> rows =
        database.statement(
            session -> session.query(READ, collecting, run, after, PAGE_FRAMES, PAGE_BYTES, run));
    return rows.isEmpty() ? null : rows.get(0);
  }

  @Override
  public long find(ThreadKey thread, RunId runId) {
    return database.statement(session -> find(session, thread, runId));
  }

  private long find(Session session, ThreadKey thread, RunId runId) throws SQLException {
    String sql = "SELECT number" + KEPT_OF_THREAD + " AND run_key = ?";
    return first(session, sql, keyOf(thread), retention.toMillis(), digest(json(runId.value())));
  }

  @Override
  public long next(ThreadKey thread, long run) {
    String sql = "SELECT number" + KEPT_OF_THREAD + " AND number > ? ORDER BY number LIMIT 1";
    return database.statement(
        session -> first(session, sql, keyOf(thread), retention.toMillis(), run));
  }

  @Override
  public @Nullable Latest latest(ThreadKey thread) {
    return database.statement(session -> Optional.ofNullable(latest(session, thread))).orElse(null);
  }

  private @Nullable Latest latest(Session session, ThreadKey thread) throws SQLException {
    List<Latest> rows =
        session.query(
            "SELECT "
                + PROGRESS
                + ", number, coalesce(start, '')"
                + KEPT_OF_THREAD
                + " ORDER BY number DESC LIMIT 1",
            row -> new Latest(row.getLong(2), progress(row), new Frame(0, row.getBytes(3))),
            keyOf(thread),
            retention.toMillis());
    return rows.isEmpty() ? null : rows.get(0);
  }

  @Override
  public boolean requestCancel(long run) {
    String sql =
        "UPDATE agui_run SET cancel_requested = true WHERE number = ? AND ended_at IS NULL";
    return database.statement(session -> session.update(sql, run)) > 0;
  }

  @Override
  public Set<Long> renew(Set<Long> runs) {
    String sql =
        "WITH renewed AS (UPDATE agui_run SET lease_until = now() + "
            + MILLISECONDS
            + " WHERE number = ANY (?) AND ended_at IS NULL RETURNING number, cancel_requested)"
            + " SELECT number FROM renewed WHERE NOT cancel_requested";
    Set<Long> toStop = new HashSet<>(runs);
    database
        .statement(
            session -> {
              Object numbers = session.connection().createArrayOf("bigint", runs.toArray());
              return session.query(sql, row -> row.getLong(1), lease.toMillis(), numbers);
            })
        .forEach(toStop::remove);
    return toStop;
  }

  @Override
  public Duration renewalInterval() {
    Duration third = lease.dividedBy(3);
    return third.compareTo(LONGEST_RENEWAL_INTERVAL) < 0 ? third : LONGEST_RENEWAL_INTERVAL;
  }

  /** Deletes in batches, so that no one request pays for a backlog. */
  private void purgeIfDue() {
    long due = nextPurge.get();
    long now = System.nanoTime();
    if (now - due < 0 || !nextPurge.compareAndSet(due, now + PURGE_INTERVAL_NANOS)) {
      return;
    }
    String cutOff = " < now() - " + MILLISECONDS;
    String sql =
        "DELETE FROM agui_run WHERE number IN (SELECT number FROM agui_run WHERE ended_at"
            + cutOff
            + " OR (ended_at IS NULL AND lease_until"
            + cutOff
            + ") LIMIT ? FOR UPDATE SKIP LOCKED)";
    long millis = retention.toMillis();
    if (database.statement(session -> session.update(sql, millis, millis, PURGE_BATCH))
        == PURGE_BATCH) {
      nextPurge.set(now);
    }
  }

  private static long first(Session session, String sql, Object... parameters) throws SQLException {
    List<Long> numbers = session.query(sql, row -> row.getLong(1), parameters);
    return numbers.isEmpty() ? NONE : numbers.get(0);
  }

  private static Progress progress(ResultSet row) throws SQLException {
    return Progress.valueOf(row.getString(1));
  }

  private static byte[] keyOf(ThreadKey thread) {
    return digest(json(thread.principal(), thread.threadId().value()));
  }

  /** JSON keeps apart strings that UTF-8 alone would not, such as two lone surrogates. */
  private static byte[] json(String... ids) {
    return JsonValue.from(List.of(ids)).toString().getBytes(UTF_8);
  }

  private static byte[] digest(byte[] bytes) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(bytes);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}
