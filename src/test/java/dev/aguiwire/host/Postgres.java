package dev.aguiwire.host;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import javax.sql.DataSource;
import org.postgresql.ds.PGPoolingDataSource;

/** A schema of its own in the server that {@code AGUI_POSTGRES_URL} names, dropped on closing. */
@SuppressWarnings("deprecation") // The driver's own pool is plain, but enough for tests.
final class Postgres implements AutoCloseable {
  private final String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
  private final String url;
  private final PGPoolingDataSource pool;

  Postgres() throws SQLException {
    String server = System.getenv("AGUI_POSTGRES_URL");
    if (server == null) {
      assumeTrue(System.getenv("CI") != null, "AGUI_POSTGRES_URL is not set");
      throw new AssertionError("AGUI_POSTGRES_URL is not set");
    }
    url = server + (server.contains("?") ? "&" : "?") + "currentSchema=" + schema;
    execute("CREATE SCHEMA " + schema);
    pool = pool(url);
  }

  static PGPoolingDataSource pool(String url) {
    var pool = new PGPoolingDataSource();
    pool.setDataSourceName(UUID.randomUUID().toString());
    pool.setUrl(url);
    pool.setMaxConnections(8);
    return pool;
  }

  String url() {
    return url;
  }

  DataSource source() {
    return pool;
  }

  void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  long count(String table) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT count(*) FROM " + table)) {
      rows.next();
      return rows.getLong(1);
    }
  }

  @Override
  public void close() throws SQLException {
    pool.close();
    execute("DROP SCHEMA " + schema + " CASCADE");
  }
}
