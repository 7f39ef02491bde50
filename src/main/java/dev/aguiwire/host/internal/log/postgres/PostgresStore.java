package dev.aguiwire.host.internal.log.postgres;

import dev.aguiwire.host.internal.log.Digests;
import dev.aguiwire.host.internal.log.RunStore;
import dev.aguiwire.host.internal.log.ThreadKey;
import dev.aguiwire.host.internal.log.ThreadWatch;
import dev.aguiwire.host.internal.log.postgres.Database.Session;
import dev.aguiwire.id.RunId;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs in PostgreSQL, shared by several processes. A writer holds a lease on its run; only the
 * database's clock is consulted, so the replicas' clocks need not agree.
 *
 * <p>Every transaction is safe to repeat, since a commit whose answer was lost may have gone
 * through. Rows of several runs are locked in the order of their numbers.
 */
public final class PostgresStore implements RunStore {
  private static final Duration LONGEST_RENEWAL_INTERVAL = Duration.ofSeconds(1);
  private static final String MILLISECONDS = RunQueries.MILLISECONDS;

  /** Writes a row only when a fifth of its lease has passed, to leave few dead versions of it. */
  private static final String RENEW =
      "WITH renewed AS (UPDATE agui_run SET lease_until = now() + "
          + MILLISECONDS
          + " WHERE number = ANY (ARRAY(SELECT number FROM agui_run WHERE number = ANY (?)"
          + " AND ended_at IS NULL AND NOT fenced AND lease_until < now() + 0.8 * "
          + MILLISECONDS
          + " ORDER BY number FOR NO KEY UPDATE)))"
          + " SELECT number FROM agui_run"
          + " WHERE number = ANY (?) AND ended_at IS NULL AND NOT cancel_requested";

  private static final String MARK =
      "UPDATE agui_run SET followed_until = greatest(followed_until, now() + "
          + MILLISECONDS
          + ") WHERE number = ANY (ARRAY(SELECT number FROM agui_run WHERE number = ANY (?)"
          + " AND ended_at IS NULL AND followed_until IS NOT NULL ORDER BY number FOR NO KEY UPDATE))"
          + " RETURNING number";

  /** A run that has not ended, as it stands once its row is locked. */
  private record OpenRun(long thread, long writer, boolean fenced, boolean orphaned) {}

  private final Database database;
  private final Duration lease;
  private final RunQueries queries;
  private final ChangeFeed changes;
  private final Committer committer;
  private final Purger purger;
  private final SecureRandom writers = new SecureRandom();
  private final Map<Long, RunBuffer> buffers = new ConcurrentHashMap<>();

  /** The runs followed here that have been found to go on without followers, or to have ended. */
  private volatile Set<Long> needNoMarks = Set.of();

  public PostgresStore(Database database, Duration retention) {
    this.database = database;
    this.lease = database.lease();
    this.queries = new RunQueries(retention);
    this.changes = new ChangeFeed(database);
    this.committer = new Committer(database, changes);
    this.purger = new Purger(database, retention);
  }

  @Override
  public long begin(
      ThreadKey thread, RunId runId, long previous, byte[] start, boolean needsFollowers) {
    purger.startIfDue();
    var conversation = new ConversationParts(start);
    long writer = writers.nextLong();
    Database.Work<Long> adding =
        session -> add(session, thread, runId, previous, writer, conversation, needsFollowers);
    long run =
        database.retrying(() -> database.transaction(database.silenceFor(start.length), adding));
    if (run > NONE) {
      long prefix = Digests.prefix(Digests.of(thread));
      buffers.put(run, new RunBuffer(run, writer, prefix));
      changes.changed(prefix);
    }
    return run;
  }

  private long add(
      Session session,
      ThreadKey thread,
      RunId runId,
      long previous,
      long writer,
      ConversationParts conversation,
      boolean needsFollowers)
      throws SQLException {
    byte[] threadKey = Digests.of(thread);
    byte[] runKey = Digests.of(runId);
    session.lock(Digests.prefix(threadKey));
    List<Long> writersOfId =
        session.numbers(
            "SELECT writer FROM agui_run WHERE thread_key = ? AND run_key = ?", threadKey, runKey);
    if (writersOfId.contains(writer)) {
      // An earlier attempt went through, and its lease has been running since.
      return session
          .numbers(
              "UPDATE agui_run SET lease_until = clock_timestamp() + "
                  + MILLISECONDS
                  + " WHERE thread_key = ? AND run_key = ? RETURNING number",
              lease.toMillis(),
              threadKey,
              runKey)
          .get(0);
    } else if (!writersOfId.isEmpty() && queries.find(session, threadKey, runKey) != NONE) {
      return DUPLICATE;
    }
    Head head = queries.head(session, threadKey).orElse(null);
    if (head == null ? previous != NONE : !head.equals(new Head(previous, RunProgress.ENDED))) {
      return BUSY;
    }
    if (!writersOfId.isEmpty()) {
      // That run is past retention. It gives up its id here, and is left to the purge.
      session.update(
          "UPDATE agui_run SET run_key = run_key || int8send(number)"
              + " WHERE thread_key = ? AND run_key = ?",
          threadKey,
          runKey);
    }
    long run =
        session
            .numbers(
                "INSERT INTO agui_run (thread_key, run_key, ids, writer, followed_until, lease_until)"
                    + " VALUES (?, ?, ?, ?, CASE WHEN ? THEN now() END, clock_timestamp() + "
                    + MILLISECONDS
                    + ") RETURNING number",
                threadKey,
                runKey,
                Digests.json(thread.principal(), thread.threadId().value(), runId.value()),
                writer,
                needsFollowers,
                lease.toMillis())
            .get(0);
    conversation.store(session, previous, run);
    changes.announce(session, Digests.prefix(threadKey));
    return run;
  }

  @Override
  public boolean append(long run, byte[] frame, boolean last) {
    RunBuffer buffer = buffers.get(run);
    boolean stored = buffer != null && buffer.append(frame, last, false, committer::enqueue);
    if (stored && last) {
      buffers.remove(run);
    }
    return stored;
  }

  @Override
  public boolean appendBehind(long run, byte[] frame) {
    RunBuffer buffer = buffers.get(run);
    return buffer != null && buffer.append(frame, false, true, committer::enqueue);
  }

  @Override
  public void abandon(long run, byte[] frame) {
    RunBuffer buffer = buffers.get(run);
    if (buffer != null) {
      awaitStored(run);
      changes.invalidate(buffer.thread);
      buffers.remove(run);
      end(run, open -> open.writer() == buffer.writer && !open.fenced(), -1, List.of(frame));
    }
  }

  @Override
  public void endIfOrphaned(long run, byte[] frame) {
    end(run, OpenRun::orphaned, -1, List.of(frame));
  }

  @Override
  public boolean endFenced(long run, long lastSequence, List<byte[]> frames) {
    return end(run, open -> true, lastSequence, frames);
  }

  /**
   * Ends a run after its last stored frame.
   *
   * @param expectedLast the number that this frame must have, or -1 for any
   */
  private boolean end(
      long run, Predicate<OpenRun> allowed, long expectedLast, List<byte[]> frames) {
    Set<Long> threads = new HashSet<>();
    boolean ended =
        database.write(
            session -> {
              OpenRun open = lock(session, run);
              if (open == null || !allowed.test(open)) {
                return false;
              }
              // A statement of its own, to see the frames of a writer that held the lock before.
              String sql = "SELECT " + RunQueries.LAST_SEQUENCE + " FROM agui_run WHERE number = ?";
              long last = session.numbers(sql, run).get(0);
              if (expectedLast >= 0 && last != expectedLast) {
                return false;
              }
              threads.add(open.thread());
              session.update(
                  "WITH added AS (INSERT INTO agui_event SELECT ?, ? + i, frame"
                      + " FROM unnest(?::bytea[]) WITH ORDINALITY f (frame, i))"
                      + " UPDATE agui_run SET ended_at = now(), last_sequence = ? WHERE number = ?",
                  run,
                  last,
                  session.byteas(frames),
                  last + frames.size(),
                  run);
              changes.announce(session, open.thread());
              return true;
            });
    // Also when it was an earlier attempt that went through.
    threads.forEach(changes::changed);
    return ended;
  }

  private static @Nullable OpenRun lock(Session session, long run) throws SQLException {
    List<OpenRun> rows =
        session.query(
            "SELECT thread_key, writer, fenced, lease_until < now() FROM agui_run"
                + " WHERE number = ? AND ended_at IS NULL FOR NO KEY UPDATE",
            row ->
                new OpenRun(
                    Digests.prefix(row.getBytes(1)),
                    row.getLong(2),
                    row.getBoolean(3),
                    row.getBoolean(4)),
            run);
    return rows.isEmpty() ? null : rows.get(0);
  }

  @Override
  public boolean fence(long run) {
    awaitStored(run);
    return updateOpen(run, "fenced = true, cancel_requested = true");
  }

  @Override
  public boolean requestCancel(long run) {
    return updateOpen(run, "cancel_requested = true");
  }

  private boolean updateOpen(long run, String assignments) {
    String sql = "UPDATE agui_run SET " + assignments + " WHERE number = ? AND ended_at IS NULL";
    return database.write(session -> session.update(sql, run)) > 0;
  }

  @Override
  public @Nullable FramePage read(long run, long after) {
    awaitStored(run);
    return query(session -> queries.page(session, run, after)).orElse(null);
  }

  private void awaitStored(long run) {
    RunBuffer buffer = buffers.get(run);
    if (buffer != null) {
      buffer.awaitStored(() -> false);
    }
  }

  @Override
  public ThreadWatch watch(ThreadKey thread) {
    return new PostgresWatch(database, queries, changes, buffers, Digests.of(thread));
  }

  @Override
  public long find(ThreadKey thread, RunId runId) {
    return query(session -> queries.find(session, Digests.of(thread), Digests.of(runId)));
  }

  @Override
  public @Nullable Head head(ThreadKey thread) {
    return query(session -> queries.head(session, Digests.of(thread))).orElse(null);
  }

  @Override
  public @Nullable Latest latest(ThreadKey thread) {
    return query(session -> queries.latest(session, Digests.of(thread))).orElse(null);
  }

  @Override
  public void markFollowed(Set<Long> runs, Duration ahead) {
    Set<Long> unmarked = new HashSet<>(runs);
    Set<Long> asked = new HashSet<>(runs);
    asked.removeAll(needNoMarks);
    if (!asked.isEmpty()) {
      database
          .write(session -> session.numbers(MARK, ahead.toMillis(), session.bigints(asked)))
          .forEach(unmarked::remove);
    }
    needNoMarks = unmarked;
  }

  @Override
  public Set<Long> unfollowed(Set<Long> runs, Duration grace) {
    String sql =
        "SELECT number FROM agui_run WHERE number = ANY (?) AND followed_until + "
            + MILLISECONDS
            + " < now()";
    return Set.copyOf(
        query(session -> session.numbers(sql, session.bigints(runs), grace.toMillis())));
  }

  @Override
  public Set<Long> renew(Set<Long> runs) {
    purger.startIfDue();
    Set<Long> writing = new HashSet<>();
    for (RunBuffer buffer : buffers.values()) {
      if (runs.contains(buffer.run) && !buffer.isStopped()) {
        writing.add(buffer.run);
      }
    }
    Set<Long> toStop = new HashSet<>(runs);
    database
        .write(
            session -> {
              Object numbers = session.bigints(writing);
              return session.numbers(RENEW, lease.toMillis(), numbers, lease.toMillis(), numbers);
            })
        .forEach(toStop::remove);
    return toStop;
  }

  @Override
  public Duration renewalInterval() {
    return Collections.min(List.of(lease.dividedBy(3), LONGEST_RENEWAL_INTERVAL));
  }

  private <T> T query(Database.Work<T> work) {
    return database.retrying(() -> database.read(work));
  }
}
