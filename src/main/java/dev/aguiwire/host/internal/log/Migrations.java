package dev.aguiwire.host.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.sql.Statement;

/** Brings the run log's tables to the layout of this release, one numbered script at a time. */
public final class Migrations {
  private static final int CURRENT = 1;

  /** Keeps replicas that start together from creating the tables twice. It spells "aguiwire". */
  private static final long LOCK = 0x6167756977697265L;

  private Migrations() {}

  public static void install(Database database) {
    database.transaction(
        session -> {
          session.lock(LOCK);
          int found = version(session);
          if (found > CURRENT) {
            throw database.failure(
                "the run log's tables have layout "
                    + found
                    + ", but this release knows only up to "
                    + CURRENT
                    + "; upgrade agui-wire",
                null);
          }
          for (int next = found + 1; next <= CURRENT; next++) {
            try (Statement statement = session.connection().createStatement()) {
              statement.execute(script(next));
            }
          }
          return CURRENT;
        });
  }

  private static int version(Database.Session session) throws SQLException {
    String exists =
        "SELECT 1 FROM pg_tables WHERE tablename = 'agui_layout' AND schemaname = ANY"
            + " (current_schemas(false))";
    return session.query(exists, row -> true).isEmpty()
        ? 0
        : session.query("SELECT max(version) FROM agui_layout", row -> row.getInt(1)).get(0);
  }

  private static String script(int version) {
    try (InputStream in = Migrations.class.getResourceAsStream("layout-" + version + ".sql")) {
      return new String(requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
