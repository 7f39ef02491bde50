package dev.aguiwire.host.internal.log.postgres;

import dev.aguiwire.host.RunLogException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The JDBC plumbing of the run log: borrowed connections, parameters, errors and retries. */
public final class Database {
  interface Work<T> {
    T in(Session session) throws SQLException;
  }

  interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Statements on one connection. */
  record Session(Connection connection) {
    <T> List<T> query(String sql, Row<T> mapping, Object... parameters) throws SQLException {
      try (PreparedStatement statement = connection.prepareStatement(sql)) {
        bind(statement, parameters);
        try (ResultSet rows = statement.executeQuery()) {
          List<T> all = new ArrayList<>();
          while (rows.next()) {
            all.add(mapping.read(rows));
          }
          return all;
        }
      }
    }

    List<Long> numbers(String sql, Object... parameters) throws SQLException {
      return query(sql, row -> row.getLong(1), parameters);
    }

    int update(String sql, Object... parameters) throws SQLException {
      try (PreparedStatement statement = connection.prepareStatement(sql)) {
        bind(statement, parameters);
        return statement.executeUpdate();
      }
    }

    void script(String sql) throws SQLException {
      try (Statement statement = connection.createStatement()) {
        statement.execute(sql);
      }
    }

    /** Waits until no other transaction holds this key, and holds it to the end of this one. */
    void lock(long key) throws SQLException {
      query("SELECT pg_advisory_xact_lock(?)", row -> true, key);
    }

    Object bigints(Collection<Long> values) throws SQLException {
      return connection.createArrayOf("bigint", values.toArray(new Long[0]));
    }

    Object byteas(Collection<byte[]> values) throws SQLException {
      return connection.createArrayOf("bytea", values.toArray(new byte[0][]));
    }

    private static void bind(PreparedStatement statement, Object... parameters)
        throws SQLException {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
    }
  }

  /** The classes of SQLSTATE that blame the statement, its data or the login, and so will recur. */
  private static final Set<String> LASTING =
      Set.of("0A", "22", "23", "26", "28", "3D", "3F", "42", "54", "P0");

  private static final Duration SHORTEST_SILENCE = Duration.ofSeconds(5);
  private static final Duration LONGEST_REQUEST = Duration.ofSeconds(30);
  private static final long FIRST_PAUSE_MILLIS = 10;
  private static final long LONGEST_PAUSE_MILLIS = 250;

  private final DataSource source;
  private final BiFunction<String, @Nullable Throwable, RunLogException> failures;
  private final Duration lease;
  private final Duration requestPatience;
  private final Duration silence;
  private volatile boolean failing;
  private long outageStart;
  private long lastFailure;

  /**
   * Wraps a pool.
   *
   * @param lease how long an outage a run outlasts
   * @param failures makes the public exception from a message and a cause
   */
  public Database(
      DataSource source,
      Duration lease,
      BiFunction<String, @Nullable Throwable, RunLogException> failures) {
    this.source = source;
    this.failures = failures;
    this.lease = lease;
    this.requestPatience = Collections.min(List.of(lease, LONGEST_REQUEST));
    this.silence = Collections.max(List.of(requestPatience.dividedBy(3), SHORTEST_SILENCE));
  }

  Duration lease() {
    return lease;
  }

  RunLogException failure(String message, @Nullable Throwable cause) {
    return failures.apply(message, cause);
  }

  /** Runs queries that each stand alone, once. No level of isolation can fail them. */
  <T> T read(Work<T> work) {
    return borrow(true, silence, work);
  }

  /** Runs work as one transaction, and again after a passing failure. It must be safe to repeat. */
  <T> T write(Work<T> work) {
    return retrying(() -> transaction(silence, work));
  }

  /** Returns how long the server may be silent over a statement that carries so many bytes. */
  Duration silenceFor(long bytes) {
    return silence.plusMillis(bytes / 1_000);
  }

  /**
   * Runs work once as one transaction, whose statements see what others committed meanwhile,
   * whatever the pool's level of isolation.
   *
   * @param silence after which either side takes the other for gone, and so frees the locks
   */
  <T> T transaction(Duration silence, Work<T> work) {
    return borrow(
        false,
        silence,
        session -> {
          session.script(
              "SET TRANSACTION ISOLATION LEVEL READ COMMITTED;"
                  + " SET LOCAL idle_in_transaction_session_timeout = "
                  + silence.toMillis());
          T result = work.in(session);
          session.connection().commit();
          return result;
        });
  }

  /** Repeats an attempt for as long as a request can be kept waiting. */
  <T> T retrying(Supplier<T> attempt) {
    return retrying(requestPatience, attempt);
  }

  /**
   * Repeats an attempt until it succeeds, or the call or the outage has lasted for the patience.
   */
  <T> T retrying(Duration patience, Supplier<T> attempt) {
    long start = System.nanoTime();
    // Cancelling a run interrupts its thread, which still has the run's ending to store.
    boolean interrupted = Thread.interrupted();
    try {
      for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
        try {
          return attempt.get();
        } catch (RunLogException e) {
          if (!mayPass(e, patience) || since(start).compareTo(patience) > 0) {
            throw e;
          }
          try {
            Thread.sleep(pause);
          } catch (InterruptedException stop) {
            interrupted = true;
            throw e;
          }
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Tells whether a follower should sit a failure out, rather than hear of it. */
  boolean mayPass(RunLogException failure) {
    return mayPass(failure, lease);
  }

  private synchronized boolean mayPass(RunLogException failure, Duration patience) {
    return !isLasting(failure) && (!failing || since(outageStart).compareTo(patience) < 0);
  }

  /** Tells whether the same statement would fail in the same way again. */
  static boolean isLasting(RunLogException failure) {
    String state = state(failure);
    return failure.getCause() == null
        || (state.length() >= 2 && LASTING.contains(state.substring(0, 2)));
  }

  /** Returns the SQLSTATE behind a failure, or an empty string. */
  static String state(RunLogException failure) {
    return failure.getCause() instanceof SQLException e && e.getSQLState() != null
        ? e.getSQLState()
        : "";
  }

  /** Tells whether the latest attempt, by anyone, met a passing failure. */
  boolean isFailing() {
    return failing;
  }

  private <T> T borrow(boolean autoCommit, Duration silence, Work<T> work) {
    long start = System.nanoTime();
    // A pool lends nothing to an interrupted thread.
    boolean interrupted = Thread.interrupted();
    try (Connection connection = source.getConnection();
        Loan loan = new Loan(connection)) {
      loan.adjust(autoCommit, silence);
      T result = work.in(new Session(connection));
      failing = false;
      return result;
    } catch (SQLException e) {
      RunLogException failure = failure("the run log's database failed: " + describe(e), e);
      if (!isLasting(failure)) {
        noteOutage(start);
      }
      throw failure;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private synchronized void noteOutage(long attemptStart) {
    // After a long time without any attempt, nothing says that this is the same outage.
    if (!failing || attemptStart - lastFailure > SHORTEST_SILENCE.toNanos()) {
      outageStart = attemptStart;
    }
    lastFailure = System.nanoTime();
    failing = true;
  }

  private static String describe(SQLException e) {
    boolean lostStatement = "42P05".equals(e.getSQLState()) || "26000".equals(e.getSQLState());
    return e.getMessage()
        + (lostStatement ? "; behind a pooler, add prepareThreshold=0 to the JDBC URL" : "");
  }

  private static Duration since(long nanoTime) {
    return Duration.ofNanos(System.nanoTime() - nanoTime);
  }

  /** Gives a connection back as it was lent, and with no transaction open. */
  private static final class Loan implements AutoCloseable {
    private final Connection connection;
    private final boolean lentAutoCommit;
    private final int lentTimeout;

    Loan(Connection connection) throws SQLException {
      this.connection = connection;
      this.lentAutoCommit = connection.getAutoCommit();
      this.lentTimeout = connection.getNetworkTimeout();
    }

    void adjust(boolean autoCommit, Duration silence) throws SQLException {
      connection.setAutoCommit(autoCommit);
      if (lentTimeout == 0) {
        connection.setNetworkTimeout(Runnable::run, (int) silence.toMillis());
      }
    }

    @Override
    public void close() throws SQLException {
      if (!connection.isClosed()) {
        if (!connection.getAutoCommit()) {
          // After a commit this sends nothing.
          connection.rollback();
        }
        connection.setAutoCommit(lentAutoCommit);
        connection.setNetworkTimeout(Runnable::run, lentTimeout);
      }
    }
  }
}
