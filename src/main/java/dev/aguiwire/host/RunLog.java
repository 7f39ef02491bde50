package dev.aguiwire.host;

import dev.aguiwire.host.internal.log.LocalRuns;
import dev.aguiwire.host.internal.log.MemoryStore;
import dev.aguiwire.host.internal.log.RunAppender;
import dev.aguiwire.host.internal.log.RunStore;
import dev.aguiwire.host.internal.log.ThreadKey;
import dev.aguiwire.host.internal.log.postgres.Database;
import dev.aguiwire.host.internal.log.postgres.Migrations;
import dev.aguiwire.host.internal.log.postgres.PostgresStore;
import dev.aguiwire.host.internal.thread.ActiveRuns;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Objects;
import javax.sql.DataSource;

/**
 * Where an {@link AgentHost} keeps its threads and the numbered events of their runs. Hosts that
 * share a log share those threads, so give each agent a log of its own. Instances are thread-safe.
 *
 * <p>A run is kept for the retention after it ends, and a thread for as long as its latest run.
 */
public final class RunLog {
  private static final Duration MEMORY_RETENTION = Duration.ofHours(1);
  private static final long MEMORY_BYTES = 64L << 20;
  private static final Duration DATABASE_RETENTION = Duration.ofDays(7);
  private static final Duration LEASE = Duration.ofSeconds(15);
  private static final Duration LONGEST = Duration.ofDays(365_000);

  private final RunStore store;
  private final LocalRuns localRuns;
  private final ActiveRuns activeRuns;

  RunLog(RunStore store) {
    this.store = store;
    this.localRuns = new LocalRuns(store);
    this.activeRuns = new ActiveRuns(store);
  }

  /** Returns a new log in this process's heap, with a retention of one hour and room for 64 MiB. */
  public static RunLog inMemory() {
    return inMemory(MEMORY_RETENTION, MEMORY_BYTES);
  }

  /**
   * Returns a new log in this process's heap.
   *
   * @param retention how long a run is kept after it ends
   * @param maxBytes beyond this size ended runs go early, the oldest of the principal who holds
   *     most; but never a running run, one that a follower is in the middle of, or the one that
   *     ended last
   */
  public static RunLog inMemory(Duration retention, long maxBytes) {
    if (maxBytes <= 0) {
      throw new IllegalArgumentException("maxBytes must be positive but was " + maxBytes);
    }
    return new RunLog(
        new MemoryStore(positive(retention, "retention"), maxBytes, InstantSource.system()));
  }

  /**
   * Returns a log in PostgreSQL, with a retention of seven days and a lease of 15 seconds.
   *
   * @see #postgres(DataSource, Duration, Duration)
   */
  public static RunLog postgres(DataSource database) {
    return postgres(database, DATABASE_RETENTION, LEASE);
  }

  /**
   * Returns a log in PostgreSQL, which several server replicas can share. Its tables are created in
   * the connection's current schema if they are not there, and upgraded if an earlier release made
   * them.
   *
   * @param database best a pool: a connection is borrowed for each query or transaction
   * @param retention how long a run is kept after it ends
   * @param lease how long a process may be silent before its runs are ended as lost, and so how
   *     long an outage of the database they outlast
   * @throws RunLogException if the database cannot be used, or a later release made its tables
   */
  public static RunLog postgres(DataSource database, Duration retention, Duration lease) {
    Objects.requireNonNull(database, "database");
    var connections = new Database(database, positive(lease, "lease"), RunLogException::new);
    var store = new PostgresStore(connections, positive(retention, "retention"));
    Migrations.install(connections);
    return new RunLog(store);
  }

  private static Duration positive(Duration duration, String name) {
    if (duration.compareTo(Duration.ofMillis(1)) < 0) {
      throw new IllegalArgumentException(
          name + " must be a millisecond or more but was " + duration);
    }
    // "For ever" has to fit the database's dates.
    return duration.compareTo(LONGEST) > 0 ? LONGEST : duration;
  }

  RunStore store() {
    return store;
  }

  ActiveRuns activeRuns() {
    return activeRuns;
  }

  RunAppender appender(ThreadKey thread, long run) {
    return new RunAppender(store, localRuns, run);
  }
}
