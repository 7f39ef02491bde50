package dev.aguiwire.host;

import static dev.aguiwire.host.Hosting.OWNER;
import static dev.aguiwire.host.Hosting.RUN;
import static dev.aguiwire.host.Hosting.request;
import static dev.aguiwire.host.Hosting.rest;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.host.internal.log.StoredJson;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.message.Message;
import dev.aguiwire.run.Agent;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;

/** The figures of docs/postgres.md, on a server of its own with fsync on, through HikariCP. */
public final class RunLogBenchmark {
  private static final int RUNS = 100;
  private static final int DELTAS = 1_000;
  private static final int ROUNDS = 3;
  private static final String DELTA = "a few words more ";

  private final PostgresServer server;
  private final String url;
  private final DataSource pool;
  private final RunLog log;

  private RunLogBenchmark(PostgresServer server, DataSource pool) {
    this.server = server;
    this.url = server.url();
    this.pool = pool;
    this.log = RunLog.postgres(pool);
  }

  /** Runs the parts that the arguments name, or all. */
  public static void main(String[] arguments) throws Exception {
    List<String> parts = List.of(arguments);
    try (var server = new PostgresServer(true);
        var pool = PostgresServer.pool(server.url())) {
      var benchmark = new RunLogBenchmark(server, pool);
      System.out.println("| Case | Result |\n| --- | --- |");
      if (parts.isEmpty() || parts.contains("sizes")) {
        benchmark.sizes();
      }
      if (parts.isEmpty() || parts.contains("rates")) {
        benchmark.rates();
      }
      if (parts.isEmpty() || parts.contains("idle")) {
        benchmark.idleFollowers();
      }
      if (parts.isEmpty() || parts.contains("dump")) {
        benchmark.underDump();
      }
      if (parts.isEmpty() || parts.contains("purge")) {
        benchmark.expiredRuns();
      }
    }
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private static void row(String name, String format, Object... values) {
    System.out.println("| " + name + " | " + String.format(Locale.ROOT, format, values) + " |");
  }

  private void sizes() throws Exception {
    size("A turn of 1.2 kB after a 2 MB image", RunLogCosts.ANSWERING, RunLogCosts.image());
    size("The same after a 2 MB tool result", RunLogCosts.LARGE_RESULT, List.of());
    size("The 500th turn of 1.2 kB", RunLogCosts.ANSWERING, RunLogCosts.turns(499));
  }

  private void size(String name, Agent first, List<Message> history) throws Exception {
    row(
        name,
        "%.1f kB written; %.1f kB when the client sends the whole history",
        RunLogCosts.bytesOfTurnAfter(first, history, false, log, url) / 1e3,
        RunLogCosts.bytesOfTurnAfter(first, history, true, log, url) / 1e3);
  }

  /** The contenders take turns, so that the machine's drift meets them all. */
  private void rates() throws Exception {
    Sql.execute(
        url,
        "CREATE TABLE plain (run bigint, sequence bigint, frame bytea NOT NULL, PRIMARY KEY (run, sequence))");
    RunLog other = RunLog.postgres(pool);
    double[][] rates = new double[3][ROUNDS];
    for (int round = -1; round < ROUNDS; round++) {
      // The first round only warms up.
      int slot = Math.max(round, 0);
      rates[0][slot] = plainInserts(round);
      rates[1][slot] = runs(log);
      rates[2][slot] = runs(other);
    }
    double plain = median(rates[0]);
    row("Plain inserts, 100 a commit", "%,.0f rows a second", plain);
    String format = "%,.0f events a second, %.2f of the plain inserts";
    row("100 runs, each with a follower", format, median(rates[1]), median(rates[1]) / plain);
    row(
        "The same, followed on another replica",
        format,
        median(rates[2]),
        median(rates[2]) / plain);
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }

  private double plainInserts(long round) throws SQLException {
    byte[] frame =
        StoredJson.write(TextMessageContentEvent.of(UUID.randomUUID().toString(), DELTA));
    long start = System.nanoTime();
    try (Connection connection = pool.getConnection();
        PreparedStatement insert =
            connection.prepareStatement("INSERT INTO plain VALUES (?, ?, ?)")) {
      connection.setAutoCommit(false);
      for (int sequence = 0; sequence < DELTAS; sequence++) {
        for (int run = 0; run < RUNS; run++) {
          insert.setLong(1, round * RUNS + run);
          insert.setLong(2, sequence);
          insert.setBytes(3, frame);
          insert.addBatch();
        }
        insert.executeBatch();
        connection.commit();
      }
    }
    return perSecond(RUNS * DELTAS, start);
  }

  /** Timed from the first start until every follower has its run's last event. */
  private double runs(RunLog followed) throws Exception {
    AgentHost host =
        AgentHost.of(run -> Collections.nCopies(DELTAS, DELTA).forEach(run::text)).withLog(log);
    Callable<Integer> followedRun =
        () -> {
          ThreadId thread = ThreadId.random();
          host.start(OWNER, request("r1").withThreadId(thread)).close();
          var count = new AtomicInteger();
          host.withLog(followed)
              .follow(OWNER, thread, RUN, 0)
              .forEach(event -> count.incrementAndGet());
          return count.get();
        };
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      long start = System.nanoTime();
      for (Future<Integer> count : threads.invokeAll(Collections.nCopies(RUNS, followedRun))) {
        assertThat(count.get()).isEqualTo(DELTAS + 4);
      }
      return perSecond(RUNS * (DELTAS + 4), start);
    } finally {
      threads.shutdownNow();
    }
  }

  private static double perSecond(int count, long start) {
    return count * 1e9 / (System.nanoTime() - start);
  }

  private void idleFollowers() throws Exception {
    row(
        "Followers of silent runs, on another replica",
        "%.0f statements a second for 1; %.0f for 1,000",
        RunLogCosts.statementsOfIdleFollowers(1, pool),
        RunLogCosts.statementsOfIdleFollowers(1_000, pool));
  }

  /** Each change of state waits for a commit. */
  private void underDump() throws Exception {
    // More than a pipe holds, so that pg_dump stays in the middle of its work.
    Sql.execute(url, "CREATE TABLE ballast AS SELECT generate_series(1, 100000)");
    Process dump = server.startDump();
    try {
      Sql.await(
          url,
          "SELECT count(*) > 0 FROM pg_stat_activity WHERE application_name = 'pg_dump' AND query LIKE 'COPY%'");
      double[] millis = new double[1_200];
      Agent counting =
          run -> {
            for (int i = 0; i < millis.length; i++) {
              long start = System.nanoTime();
              Collections.nCopies(9, DELTA).forEach(run::text);
              run.state(JsonObject.EMPTY.with("round", i));
              millis[i] = (System.nanoTime() - start) / 1e6;
            }
          };
      List<LoggedEvent> whole =
          rest(AgentHost.of(counting).withLog(log).start(OWNER, request("r1")));
      assertThat(whole).hasSize(10 * millis.length + 4);
      assertThat(dump.isAlive()).isTrue();
      row(
          "Nine deltas and a change of state, while `pg_dump` holds a snapshot",
          "%.2f ms in the first 2,000 events; %.2f ms after 10,000",
          median(Arrays.copyOfRange(millis, 0, 200)),
          median(Arrays.copyOfRange(millis, 1_000, 1_200)));
    } finally {
      dump.destroyForcibly();
    }
  }

  private void expiredRuns() throws Exception {
    String own = server.newSchema();
    try (var ownPool = PostgresServer.pool(own)) {
      AgentHost host = AgentHost.of(run -> {}).withLog(RunLog.postgres(ownPool));
      RunLogCosts.addExpiredRuns(own, 200, 3_000);
      long start = System.nanoTime();
      rest(host.start(OWNER, request("r1")));
      double request = (System.nanoTime() - start) / 1e6;
      Sql.await(own, "SELECT count(*) = 1 FROM agui_run");
      row(
          "A run that finds 600,000 expired events",
          "takes %.0f ms; they are gone after %.1f s",
          request,
          (System.nanoTime() - start) / 1e9);
    }
  }
}
