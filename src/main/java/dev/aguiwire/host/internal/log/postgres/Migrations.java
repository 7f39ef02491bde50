package dev.aguiwire.host.internal.log.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.host.RunLog;
import dev.aguiwire.host.RunLogException;
import dev.aguiwire.host.internal.log.LogWarnings;
import dev.aguiwire.host.internal.log.postgres.Database.Session;
import dev.aguiwire.internal.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Brings the run log's tables to the layout of this release, one numbered script at a time. All of
 * it is one transaction, so an upgrade that is cut off leaves the old layout.
 */
public final class Migrations {
  private static final int CURRENT = 2;

  /** Keeps replicas that start together from creating the tables twice. It spells "aguiwire". */
  private static final long LOCK = 0x6167756977697265L;

  private static final Duration SILENCE = Duration.ofMinutes(1);
  private static final int ATTEMPTS = 5;
  private static final String LOCK_NOT_AVAILABLE = "55P03";
  private static final String INSUFFICIENT_PRIVILEGE = "42501";

  private static final String SCHEMAS_WITH_TABLES =
      "SELECT schemaname, schemaname = current_schema() FROM pg_tables"
          + " WHERE tablename = 'agui_layout' AND schemaname = ANY (current_schemas(false))";

  private Migrations() {}

  public static void install(Database database) {
    for (int attempt = 1; ; attempt++) {
      try {
        database.transaction(SILENCE, session -> upgrade(database, session));
        return;
      } catch (RunLogException e) {
        if (Database.state(e).equals(INSUFFICIENT_PRIVILEGE)) {
          throw database.failure(
              e.getMessage()
                  + "; have the tables' owner run the scripts up to dev/aguiwire/host/layout-"
                  + CURRENT
                  + ".sql from the jar, and grant this role the use of the tables",
              e.getCause());
        } else if (!Database.state(e).equals(LOCK_NOT_AVAILABLE)) {
          throw e;
        } else if (attempt == ATTEMPTS) {
          throw database.failure(
              "the run log's tables cannot be upgraded while a long transaction, such as pg_dump,"
                  + " is using them; start again when it has ended",
              e.getCause());
        }
      }
    }
  }

  private static int upgrade(Database database, Session session) throws SQLException {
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
    // While this waits for a table, so do the statements of the replicas that are running.
    session.script("SET LOCAL lock_timeout = '1s'");
    for (int next = found + 1; next <= CURRENT; next++) {
      session.script(script(next));
    }
    return CURRENT;
  }

  /** Only the current schema counts: tables further along the search path are another log's. */
  private static int version(Session session) throws SQLException {
    warnIfFirstSchemaIsMissing(session);
    List<Map.Entry<String, Boolean>> schemas =
        session.query(SCHEMAS_WITH_TABLES, row -> Map.entry(row.getString(1), row.getBoolean(2)));
    if (schemas.stream().anyMatch(Map.Entry::getValue)) {
      return session.query("SELECT max(version) FROM agui_layout", row -> row.getInt(1)).get(0);
    }
    if (!schemas.isEmpty()) {
      LogWarnings.warn(
          "creating an empty run log in the current schema; to use the one in schema "
              + Text.quote(schemas.get(0).getKey())
              + ", put that schema first in the search path");
    }
    return 0;
  }

  /** PostgreSQL passes over a schema that is missing, or that the role may not use, in silence. */
  private static void warnIfFirstSchemaIsMissing(Session session) throws SQLException {
    String sql =
        """
        SELECT wanted, current_schema() FROM btrim(split_part(current_setting('search_path'), ',', 1), '" ') wanted
        WHERE lower(wanted) NOT IN ('$user', lower(current_schema()))
        """;
    session
        .query(
            sql,
            row ->
                "schema "
                    + Text.quote(row.getString(1))
                    + " does not exist or may not be used, so the run log is in schema "
                    + Text.quote(row.getString(2)))
        .forEach(LogWarnings::warn);
  }

  private static String script(int version) {
    try (InputStream in = RunLog.class.getResourceAsStream("layout-" + version + ".sql")) {
      return new String(requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
