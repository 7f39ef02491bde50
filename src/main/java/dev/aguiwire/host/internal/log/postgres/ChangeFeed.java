package dev.aguiwire.host.internal.log.postgres;

import dev.aguiwire.host.RunLogException;
import dev.aguiwire.host.internal.log.BackgroundLoop;
import dev.aguiwire.host.internal.log.Digests;
import dev.aguiwire.host.internal.log.Watchers;
import dev.aguiwire.host.internal.log.postgres.Database.Session;
import java.security.SecureRandom;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * Tells this process's followers which threads have changed. A transaction that changes threads
 * notes them in {@code agui_change}, and one query reads the notes that are new since the last, so
 * its cost does not depend on who is waiting. {@code LISTEN} would need a session of its own.
 *
 * <p>Threads are known by the prefixes of their keys. A collision only costs a read.
 */
final class ChangeFeed {
  private static final long INTERVAL_MILLIS = 100;

  /** A lease runs out without any transaction, so every so many rounds are a look for those. */
  private static final int ROUNDS_PER_SWEEP = 10;

  /** After a longer gap, notes may have been purged. */
  private static final long LONGEST_GAP_NANOS = TimeUnit.SECONDS.toNanos(30);

  /** A transaction is new if it had not begun, or had not ended, at the last query's snapshot. */
  private static final String NEW_CHANGES =
      """
      SELECT extract(epoch FROM pg_postmaster_start_time())::text, txid_snapshot_xmax(now),
        ARRAY(SELECT txid_snapshot_xip(now)),
        ARRAY(SELECT DISTINCT unnest(threads) FROM agui_change
              WHERE (xid >= ? AND xid < txid_snapshot_xmax(now) OR xid = ANY (?)) AND origin <> ?)
      FROM txid_current_snapshot() now
      """;

  /** Finds fresh orphans, and the runs of replicas of release 1.0, which write no notes. */
  private static final String UNANNOUNCED =
      """
      SELECT thread_key FROM agui_run WHERE ended_at IS NULL AND lease_until > now() - interval '1 minute'
        AND (lease_until < now() OR writer IS NULL)
      UNION SELECT thread_key FROM agui_run WHERE ended_at > now() - interval '5 seconds' AND writer IS NULL
      """;

  /** What one query saw. */
  private record Look(
      String serverStart, long nextXid, List<Long> openXids, List<Long> threads, long nanoTime) {}

  private final Database database;
  private final long origin = new SecureRandom().nextLong();
  private final Watchers<Long> watchers = new Watchers<>();
  private final Set<Long> toWakeLater = ConcurrentHashMap.newKeySet();
  private final AtomicLongArray versions = new AtomicLongArray(1 << 14);
  private final AtomicLong versionOfAll = new AtomicLong();
  private final BackgroundLoop loop;
  private @Nullable Look last;
  private long round;

  /** Whether anyone began to listen in this round: a follower may do so only for a moment. */
  private final AtomicBoolean listened = new AtomicBoolean();

  ChangeFeed(Database database) {
    this.database = database;
    this.loop =
        new BackgroundLoop("agui-run-changes", "look for the events of other replicas", this::step);
  }

  /** Returns the mark of this process's notes, which it has no need to read. */
  long origin() {
    return origin;
  }

  /** Notes a thread as changed by the session's transaction, for other processes. */
  void announce(Session session, long thread) throws SQLException {
    session.update(
        "INSERT INTO agui_change (origin, threads) VALUES (?, ARRAY[?])", origin, thread);
  }

  /**
   * Returns a number that rises whenever the thread may have changed, other than by frames that a
   * {@link RunBuffer} here knows of.
   */
  long version(long thread) {
    return versionOfAll.get() + versions.get(slot(thread));
  }

  void invalidate(long thread) {
    versions.incrementAndGet(slot(thread));
  }

  void wake(long thread) {
    watchers.wake(thread);
  }

  void changed(long thread) {
    invalidate(thread);
    wake(thread);
  }

  /** Wakes the thread's listeners once the database answers again. */
  void wakeLater(long thread) {
    toWakeLater.add(thread);
  }

  void addListener(long thread, Runnable wake) {
    watchers.add(thread, wake);
    listened.set(true);
    loop.start();
  }

  void removeListener(long thread, Runnable wake) {
    watchers.remove(thread, wake);
  }

  private int slot(long thread) {
    return Math.floorMod(thread, versions.length());
  }

  private boolean step() throws InterruptedException {
    if (!listened.getAndSet(false) && watchers.isEmpty()) {
      return stop();
    }
    long start = System.nanoTime();
    round++;
    try {
      look();
    } catch (RunLogException e) {
      if (watchers.isEmpty()) {
        return stop();
      } else if (!database.mayPass(e) && round % ROUNDS_PER_SWEEP == 0) {
        // Each follower then meets the failure in a read of its own.
        allChanged();
      }
      throw e;
    }
    Thread.sleep(Math.max(1, INTERVAL_MILLIS - (System.nanoTime() - start) / 1_000_000));
    return true;
  }

  /** With nobody looking for changes, any thread may have some. */
  private boolean stop() {
    last = null;
    versionOfAll.incrementAndGet();
    return false;
  }

  private void look() {
    Look before = last;
    Look now = database.read(session -> changesSince(session, before));
    // A server that has restarted, or another in its place, may give out the same xids again.
    if (before == null
        || !before.serverStart().equals(now.serverStart())
        || before.nextXid() > now.nextXid()
        || now.nanoTime() - before.nanoTime() > LONGEST_GAP_NANOS) {
      allChanged();
    } else {
      now.threads().forEach(this::changed);
    }
    last = now;
    for (long thread : List.copyOf(toWakeLater)) {
      toWakeLater.remove(thread);
      wake(thread);
    }
    if (round % ROUNDS_PER_SWEEP == 0) {
      database
          .read(session -> session.query(UNANNOUNCED, row -> Digests.prefix(row.getBytes(1))))
          .forEach(this::changed);
    }
  }

  private Look changesSince(Session session, @Nullable Look before) throws SQLException {
    return session
        .query(
            NEW_CHANGES,
            row ->
                new Look(
                    row.getString(1),
                    row.getLong(2),
                    longs(row, 3),
                    longs(row, 4),
                    System.nanoTime()),
            before == null ? Long.MAX_VALUE : before.nextXid(),
            session.bigints(before == null ? List.of() : before.openXids()),
            origin)
        .get(0);
  }

  private static List<Long> longs(ResultSet row, int column) throws SQLException {
    return List.of((Long[]) row.getArray(column).getArray());
  }

  private void allChanged() {
    versionOfAll.incrementAndGet();
    watchers.wakeAll();
  }
}
