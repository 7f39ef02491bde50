package dev.aguiwire.host.internal.log.postgres;

import dev.aguiwire.host.internal.log.RunStore;
import dev.aguiwire.host.internal.log.RunStore.FramePage;
import dev.aguiwire.host.internal.log.RunStore.Head;
import dev.aguiwire.host.internal.log.RunStore.Latest;
import dev.aguiwire.host.internal.log.RunStore.RunProgress;
import dev.aguiwire.host.internal.log.RunStore.StoredFrame;
import dev.aguiwire.host.internal.log.postgres.Database.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The queries for runs and their frames. A run past the retention is not found, purged or not. */
final class RunQueries {
  static final String MILLISECONDS = "? * interval '1 millisecond'";

  /** The number of the last frame of a row of {@code agui_run}. */
  static final String LAST_SEQUENCE =
      "greatest(last_sequence, (SELECT max(sequence) FROM agui_event WHERE run = agui_run.number))";

  static final String KEPT = "coalesce(ended_at, lease_until) > now() - " + MILLISECONDS;

  private static final String PROGRESS =
      "CASE WHEN ended_at IS NOT NULL THEN 'ENDED' WHEN lease_until < now() THEN 'ORPHANED'"
          + " ELSE 'RUNNING' END";

  private static final String KEPT_OF_THREAD = " FROM agui_run WHERE thread_key = ? AND " + KEPT;

  /** A run that has handed its conversation on never counts as the latest again. */
  private static final String LATEST_OF_THREAD =
      " FROM (SELECT * FROM agui_run WHERE thread_key = ? ORDER BY number DESC LIMIT 1) latest"
          + " LEFT JOIN agui_conversation conversation ON conversation.run = latest.number"
          + " WHERE (conversation.id IS NOT NULL OR layout_1_start IS NOT NULL) AND "
          + KEPT;

  private static final String PAGE =
      "SELECT run.*, page.sequence, page.frame FROM (SELECT "
          + PROGRESS
          + ", "
          + LAST_SEQUENCE
          + """
           FROM agui_run WHERE number = ? OFFSET 0) run LEFT JOIN (
            SELECT sequence, frame, sum(length(frame)) OVER (ORDER BY sequence) - length(frame) AS before
            FROM (SELECT * FROM agui_event WHERE run = ? AND sequence > ? ORDER BY sequence LIMIT ?) later
          ) page ON page.before < ?
          ORDER BY page.sequence
          """;

  private final long retentionMillis;

  RunQueries(Duration retention) {
    this.retentionMillis = retention.toMillis();
  }

  Optional<FramePage> page(Session session, long run, long after) throws SQLException {
    List<StoredFrame> frames = new ArrayList<>();
    Database.Row<FramePage> collecting =
        row -> {
          byte[] json = row.getBytes(4);
          if (json != null) {
            frames.add(new StoredFrame(row.getLong(3), json));
          }
          return new FramePage(frames, progress(row), row.getLong(2));
        };
    return first(
        session.query(
            PAGE, collecting, run, run, after, RunStore.PAGE_FRAMES, RunStore.PAGE_BYTES));
  }

  long find(Session session, byte[] threadKey, byte[] runKey) throws SQLException {
    String sql = "SELECT number" + KEPT_OF_THREAD + " AND run_key = ?";
    return first(session.numbers(sql, threadKey, retentionMillis, runKey)).orElse(RunStore.NONE);
  }

  long next(Session session, byte[] threadKey, long run) throws SQLException {
    String sql = "SELECT number" + KEPT_OF_THREAD + " AND number > ? ORDER BY number LIMIT 1";
    return first(session.numbers(sql, threadKey, retentionMillis, run)).orElse(RunStore.NONE);
  }

  Optional<Head> head(Session session, byte[] threadKey) throws SQLException {
    return first(
        session.query(
            "SELECT " + PROGRESS + ", number" + LATEST_OF_THREAD,
            row -> new Head(row.getLong(2), progress(row)),
            threadKey,
            retentionMillis));
  }

  Optional<Latest> latest(Session session, byte[] threadKey) throws SQLException {
    Optional<Latest> found = latestAsStored(session, threadKey);
    while (found.isPresent()) {
      Latest latest = found.get();
      byte[] whole = Quotations.writeOut(session, latest.start().json);
      if (whole != null) {
        return Optional.of(new Latest(latest.run(), latest.progress(), new StoredFrame(0, whole)));
      }
      // A purge has written the quotations out meanwhile. If nothing has changed, it is damage.
      found = latestAsStored(session, threadKey);
      if (found.isPresent() && Arrays.equals(found.get().start().json, latest.start().json)) {
        break;
      }
    }
    return found;
  }

  private Optional<Latest> latestAsStored(Session session, byte[] threadKey) throws SQLException {
    return first(
        session.query(
            "SELECT "
                + PROGRESS
                + ", number, coalesce(layout_1_start, "
                + ConversationParts.JOINED
                + ", '')"
                + LATEST_OF_THREAD,
            row -> new Latest(row.getLong(2), progress(row), new StoredFrame(0, row.getBytes(3))),
            threadKey,
            retentionMillis));
  }

  private static <T> Optional<T> first(List<T> rows) {
    return rows.stream().findFirst();
  }

  private static RunProgress progress(ResultSet row) throws SQLException {
    return RunProgress.valueOf(row.getString(1));
  }
}
