package dev.aguiwire.host;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Statements that tests send past the log, each on a connection of its own. */
final class Sql {
  private Sql() {}

  static void execute(String url, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  static List<String> strings(String url, String query) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      List<String> all = new ArrayList<>();
      while (rows.next()) {
        all.add(rows.getString(1));
      }
      return all;
    }
  }

  static long number(String url, String query) throws SQLException {
    return Long.parseLong(strings(url, query).get(0));
  }

  /** Waits until a query for one boolean gives true. The test's timeout bounds the wait. */
  static void await(String url, String query) throws SQLException, InterruptedException {
    while (!strings(url, query).equals(List.of("t"))) {
      Thread.sleep(50);
    }
  }
}
