package dev.aguiwire.host.internal.log;

import dev.aguiwire.host.RunLogException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The JDBC plumbing of the run log: borrowed connections, parameters and errors. */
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

    int update(String sql, Object... parameters) throws SQLException {
      try (PreparedStatement statement = connection.prepareStatement(sql)) {
        bind(statement, parameters);
        return statement.executeUpdate();
      }
    }

    /** Waits until no other transaction holds this key, and holds it to the end of this one. */
    void lock(long key) throws SQLException {
      query("SELECT pg_advisory_xact_lock(?)", row -> true, key);
    }

    private static void bind(PreparedStatement statement, Object... parameters)
        throws SQLException {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
    }
  }

  private final DataSource source;
  private final BiFunction<String, @Nullable Throwable, RunLogException> failures;

  public Database(
      DataSource source, BiFunction<String, @Nullable Throwable, RunLogException> failures) {
    this.source = source;
    this.failures = failures;
  }

  RunLogException failure(String message, @Nullable Throwable cause) {
    return failures.apply(message, cause);
  }

  /** Runs work whose statements each stand alone. */
  <T> T statement(Work<T> work) {
    return borrow(true, work);
  }

  /** Runs work as one transaction, whose statements see what others committed meanwhile. */
  <T> T transaction(Work<T> work) {
    return borrow(
        false,
        session -> {
          try {
            session.update("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
            T result = work.in(session);
            session.connection().commit();
            return result;
          } catch (SQLException | RuntimeException e) {
            session.connection().rollback();
            throw e;
          }
        });
  }

  private <T> T borrow(boolean autoCommit, Work<T> work) {
    // Cancelling a run interrupts its thread, and a pool lends nothing to an interrupted thread.
    boolean interrupted = Thread.interrupted();
    try (Connection connection = source.getConnection()) {
      boolean lentAs = connection.getAutoCommit();
      connection.setAutoCommit(autoCommit);
      try {
        return work.in(new Session(connection));
      } finally {
        if (!connection.isClosed()) {
          connection.setAutoCommit(lentAs);
        }
      }
    } catch (SQLException e) {
      throw failure("the run log's database failed: " + e.getMessage(), e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
