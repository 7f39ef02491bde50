package dev.aguiwire.host.internal.log.postgres;

import dev.aguiwire.host.RunLogException;
import dev.aguiwire.host.internal.log.Digests;
import dev.aguiwire.host.internal.log.RunStore;
import dev.aguiwire.host.internal.log.RunStore.FramePage;
import dev.aguiwire.host.internal.log.RunStore.RunProgress;
import dev.aguiwire.host.internal.log.ThreadWatch;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A follower's reads, which go to the database only when there may be something to find. */
final class PostgresWatch implements ThreadWatch {
  private static final FramePage NOTHING_YET = new FramePage(List.of(), RunProgress.RUNNING, 0);

  /** Stands for the place between two runs. */
  private static final long BETWEEN_RUNS = -1;

  /** A place after which the database had nothing, at one version of the thread. */
  private record End(long run, long sequence, long version) {}

  private final Database database;
  private final RunQueries queries;
  private final ChangeFeed changes;
  private final Map<Long, RunBuffer> buffers;
  private final byte[] threadKey;
  private final long thread;
  private @Nullable End end;

  /** Whether the latest query met a passing failure, and so proves nothing. */
  private boolean missed;

  private long firstMissed;

  PostgresWatch(
      Database database,
      RunQueries queries,
      ChangeFeed changes,
      Map<Long, RunBuffer> buffers,
      byte[] threadKey) {
    this.database = database;
    this.queries = queries;
    this.changes = changes;
    this.buffers = buffers;
    this.threadKey = threadKey;
    this.thread = Digests.prefix(threadKey);
  }

  @Override
  public @Nullable FramePage read(long run, long after, Freshness freshness) {
    RunBuffer buffer = buffers.get(run);
    boolean storedHere = false;
    if (buffer != null) {
      if (freshness != Freshness.ANNOUNCED && buffer.stored() <= after) {
        buffer.awaitStored(database::isFailing);
      }
      storedHere = buffer.stored() > after;
      FramePage recent = storedHere ? buffer.recentAfter(after) : null;
      if (recent != null) {
        return recent;
      }
    }
    long version = changes.version(thread);
    if (!storedHere && isAtEnd(run, after, version, freshness)) {
      return NOTHING_YET;
    }
    FramePage page =
        attempt(session -> queries.page(session, run, after), Optional.of(NOTHING_YET))
            .orElse(null);
    if (page != null && page.progress() == RunProgress.RUNNING && !missed) {
      end = new End(run, page.lastSequence(), version);
    }
    return page;
  }

  @Override
  public long next(long run, Freshness freshness) {
    long version = changes.version(thread);
    if (isAtEnd(BETWEEN_RUNS, run, version, freshness)) {
      return RunStore.NONE;
    }
    long next = attempt(session -> queries.next(session, threadKey, run), RunStore.NONE);
    if (next == RunStore.NONE && !missed) {
      end = new End(BETWEEN_RUNS, run, version);
    }
    return next;
  }

  private boolean isAtEnd(long run, long after, long version, Freshness freshness) {
    return freshness != Freshness.ALL
        && end != null
        && end.run() == run
        && end.sequence() <= after
        && end.version() == version;
  }

  private <T> T attempt(Database.Work<T> query, T nothingYet) {
    end = null;
    if (!missed) {
      firstMissed = System.nanoTime();
    }
    missed = false;
    try {
      return database.read(query);
    } catch (RunLogException e) {
      // The database may be well, and fail only this query.
      Duration waited = Duration.ofNanos(System.nanoTime() - firstMissed);
      if (!database.mayPass(e) || waited.compareTo(database.lease()) > 0) {
        throw e;
      }
      missed = true;
      changes.wakeLater(thread);
      return nothingYet;
    }
  }

  @Override
  public void addListener(Runnable wake) {
    changes.addListener(thread, wake);
  }

  @Override
  public void removeListener(Runnable wake) {
    changes.removeListener(thread, wake);
  }
}
