package dev.aguiwire.host;

import static dev.aguiwire.host.Hosting.OWNER;
import static dev.aguiwire.host.Hosting.RUN;
import static dev.aguiwire.host.Hosting.THREAD;
import static dev.aguiwire.host.Hosting.events;
import static dev.aguiwire.host.Hosting.last;
import static dev.aguiwire.host.Hosting.request;
import static dev.aguiwire.host.Hosting.rest;
import static dev.aguiwire.host.Hosting.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.host.internal.log.RunStore;
import dev.aguiwire.host.internal.log.StoredJson;
import dev.aguiwire.host.internal.log.ThreadKey;
import dev.aguiwire.input.Tool;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.testing.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The log on a server of its own, through HikariCP, while things go wrong. */
@Timeout(120)
class RunLogFaultsIT {
  private static final Duration HOUR = Duration.ofHours(1);
  private static final String COMMITTER = "agui-run-commits";

  private static PostgresServer server;

  private final Logs logs = Logs.of(RunLog.class);
  private final List<HikariDataSource> pools = new ArrayList<>();
  private String url;

  @BeforeAll
  static void startServer() throws IOException {
    server = new PostgresServer(false);
  }

  @AfterAll
  static void stopServer() throws IOException {
    server.close();
  }

  @BeforeEach
  void makeSchema() throws SQLException {
    url = server.newSchema();
  }

  @AfterEach
  void closePools() {
    pools.forEach(HikariDataSource::close);
    logs.close();
  }

  private HikariDataSource pool() {
    pools.add(PostgresServer.pool(url));
    return last(pools);
  }

  private static AgentHost host(DataSource pool, Agent agent) {
    return AgentHost.of(agent).withLog(RunLog.postgres(pool));
  }

  private static SQLException connectionLost() {
    return new SQLException("An I/O error occurred while sending to the backend.", "08006");
  }

  @Test
  void noRunIsLostToARestartOrToThreeSecondsWithoutTheDatabase() throws Exception {
    RunLog log = RunLog.postgres(pool());
    try (var runs = new CountingRuns(40, log, RunLog.postgres(pool()))) {
      server.stop(false);
      server.start();
      long stored = Sql.number(url, "SELECT count(*) FROM agui_event");
      Sql.await(url, "SELECT count(*) > " + (stored + 1_000) + " FROM agui_event");

      server.stop(true);
      var started =
          CompletableFuture.supplyAsync(
              () -> AgentHost.of(run -> {}).withLog(log).start(OWNER, request("r1")));
      Thread.sleep(3_000);
      server.start();

      runs.finishWhole();
      assertThat(last(rest(started.get())).event()).isEqualTo(Hosting.SUCCEEDED);
    }
  }

  @Test
  void noRunIsLostWhileThePoolLendsNothingForThreeSeconds() throws Exception {
    HikariDataSource pool = pool();
    pool.setConnectionTimeout(250);
    try (var runs = new CountingRuns(10, RunLog.postgres(pool), RunLog.postgres(pool))) {
      List<Connection> taken = new ArrayList<>();
      pool.getHikariConfigMXBean().setConnectionTimeout(30_000);
      while (taken.size() < pool.getMaximumPoolSize()) {
        taken.add(pool.getConnection());
      }
      pool.getHikariConfigMXBean().setConnectionTimeout(250);
      Thread.sleep(3_000);
      for (Connection connection : taken) {
        connection.close();
      }

      runs.finishWhole();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"TRANSACTION_REPEATABLE_READ", "TRANSACTION_SERIALIZABLE"})
  void thePoolsIsolationDoesNotMatter(String isolation) throws Exception {
    HikariDataSource pool = pool();
    pool.setTransactionIsolation(isolation);
    pool.setAutoCommit(false);
    try (var runs = new CountingRuns(10, RunLog.postgres(pool), RunLog.postgres(pool))) {
      // As renewals and cancellations do, only far more often.
      for (int i = 0; i < 20; i++) {
        Sql.execute(
            url,
            "UPDATE agui_run SET lease_until = lease_until WHERE number = ANY"
                + " (ARRAY(SELECT number FROM agui_run ORDER BY number FOR NO KEY UPDATE))");
      }

      runs.finishWhole();
    }
  }

  @Test
  void theLogWorksBehindPgBouncerInTransactionMode() throws Exception {
    url = server.startPgBouncer();
    HikariDataSource first = pool();
    // The pool waits for PgBouncer to listen.
    first.setInitializationFailTimeout(30_000);
    RunLog log = RunLog.postgres(first);
    RunLog other = RunLog.postgres(pool());
    try (var runs = new CountingRuns(10, log, other)) {
      AgentHost host = AgentHost.of(RunWriter::keepOpen).withLog(log);
      Follower endless = host.start(OWNER, request("r1"));
      host.withLog(other).cancel(OWNER, THREAD, RUN);

      assertThat(((RunFinishedEvent) last(rest(endless)).event()).outcome())
          .isEqualTo(RunFinishedCancelledOutcome.of());
      runs.finishWhole();
    }
  }

  @Test
  void aRoleThatOwnsNothingIsToldWhatToRunAndThenServes() throws Exception {
    String owner = url;
    String schema = Sql.strings(owner, "SELECT current_schema()").get(0);
    Path scripts = Path.of("src/main/resources/dev/aguiwire/host");
    String grant =
        "GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA " + schema + " TO app";
    Sql.execute(owner, "CREATE ROLE app LOGIN; GRANT USAGE ON SCHEMA " + schema + " TO app");
    Sql.execute(owner, Files.readString(scripts.resolve("layout-1.sql")) + grant);
    url = owner.replace("user=agui", "user=app");

    assertThatThrownBy(() -> RunLog.postgres(pool())).hasMessageContaining("layout-2.sql");
    Sql.execute(owner, Files.readString(scripts.resolve("layout-2.sql")) + grant);

    try (var runs = new CountingRuns(1, RunLog.postgres(pool()), RunLog.postgres(pool()))) {
      runs.finishWhole();
    }
  }

  @Test
  void aCommitWhoseAnswerIsLostIsNeitherLostNorDoubled() throws Exception {
    var watched = new WatchedPool(pool());
    RunLog log = RunLog.postgres(watched.source());
    // On each thread every transaction goes through, seems to fail, and is repeated.
    Set<Thread> repeating = ConcurrentHashMap.newKeySet();
    watched.afterCommit =
        () -> {
          if (!repeating.remove(Thread.currentThread())) {
            repeating.add(Thread.currentThread());
            throw connectionLost();
          }
        };

    try (var runs = new CountingRuns(5, log, RunLog.postgres(pool()))) {
      runs.finishWhole();
    }

    var thread = new ThreadKey(OWNER, THREAD);
    long run = log.store().begin(thread, RUN, RunStore.NONE, StoredJson.write(request("r1")));
    assertThat(log.store().append(run, StoredJson.write(Hosting.SUCCEEDED), true)).isTrue();
    assertThat(Sql.number(url, "SELECT count(*) FROM agui_run")).isEqualTo(6);
  }

  @Test
  void leasesAndCommitsGoOnAfterAnError() throws Exception {
    var watched = new WatchedPool(pool());
    RunLog log = RunLog.postgres(watched.source());
    Set<String> toStrike = ConcurrentHashMap.newKeySet();
    toStrike.addAll(List.of("agui-run-leases", COMMITTER, "agui-run-changes"));
    watched.beforeCommit =
        () -> {
          if (toStrike.remove(Thread.currentThread().getName())) {
            throw new OutOfMemoryError("for a moment");
          }
        };
    watched.beforeLending =
        () -> {
          if (WatchedPool.isOn("agui-run-changes")) {
            watched.beforeCommit.run();
          }
        };

    try (var runs = new CountingRuns(1, log, log)) {
      long lease = Sql.number(url, "SELECT extract(epoch FROM lease_until)::bigint FROM agui_run");
      Sql.await(url, "SELECT extract(epoch FROM lease_until) > " + (lease + 1) + " FROM agui_run");

      runs.finishWhole();
      assertThat(toStrike).isEmpty();
      assertThat(logs.warnings()).anyMatch(warning -> warning.contains("renew the leases"));
    }
  }

  @Test
  void anOutageLongerThanTheLeaseStopsTheRunAndIsReportedToItsFollower() throws Exception {
    var watched = new WatchedPool(pool());
    var stopped = new CountDownLatch(1);
    var go = new CountDownLatch(1);
    Agent agent =
        run -> {
          run.onCancel(stopped::countDown);
          go.await();
          run.text("never stored");
        };
    RunLog log = RunLog.postgres(watched.source(), HOUR, Duration.ofSeconds(2));
    Follower follower = AgentHost.of(agent).withLog(log).start(OWNER, request("r1"));
    take(follower, 1);

    watched.beforeLending =
        () -> {
          throw connectionLost();
        };
    go.countDown();
    stopped.await();
    assertThatThrownBy(() -> rest(follower)).isInstanceOf(RunLogException.class);
    watched.beforeLending = () -> {};

    assertThat(rest(follower)).containsExactly(new LoggedEvent(2, StoredJson.RUN_LOST));
  }

  @Test
  void aFollowerHearsOfAFailureThatOnlyItsOwnQueryKeepsMeeting() throws Exception {
    rest(host(pool(), run -> {}).start(OWNER, request("r1")));
    var watched = new WatchedPool(pool());
    RunLog log = RunLog.postgres(watched.source(), HOUR, Duration.ofMillis(500));
    Follower follower = AgentHost.of(run -> {}).withLog(log).follow(OWNER, THREAD, RUN, 0);
    String following = Thread.currentThread().getName();
    watched.beforeLending =
        () -> {
          if (WatchedPool.isOn(following)) {
            throw new SQLException("canceling statement due to statement timeout", "57014");
          }
        };

    assertThatThrownBy(() -> rest(follower)).isInstanceOf(RunLogException.class);
  }

  @Test
  void deltasLagWithinTheBoundAndNoFollowerSeesThemUntilTheyAreStored() throws Exception {
    var watched = new WatchedPool(pool());
    var commits = new CountDownLatch(1);
    var sent = new AtomicInteger();
    var agentThread = new CompletableFuture<Thread>();
    Agent agent =
        run -> {
          try (var message = run.openMessage()) {
            watched.beforeCommit = holding(commits);
            agentThread.complete(Thread.currentThread());
            while (sent.get() < 1_000) {
              message.append(sent.get() + 1 + " ");
              sent.incrementAndGet();
            }
          }
        };
    Follower follower = host(watched.source(), agent).start(OWNER, request("r1"));
    follower.onAvailable(() -> {});
    List<LoggedEvent> seen = take(follower, 2);
    while (sent.get() < 255 || agentThread.get().getState() != Thread.State.WAITING) {
      Thread.sleep(10);
    }

    assertThat(follower.poll(Duration.ZERO)).isNull();
    assertThat(sent).hasValue(255);
    commits.countDown();
    seen.addAll(rest(follower));
    assertThat(CountingRuns.deltas(events(seen))).isEqualTo(CountingRuns.upTo(1_000));
  }

  private static WatchedPool.Hook holding(CountDownLatch release) {
    return () -> {
      if (WatchedPool.isOn(COMMITTER)) {
        release.await();
      }
    };
  }

  @Test
  void whatTheAgentActsOnIsStoredBeforeItGoesOnAndAReadSeesEveryWrite() throws Exception {
    var watched = new WatchedPool(pool());
    RunLog log = RunLog.postgres(watched.source());
    watched.beforeCommit = () -> Thread.sleep(100);
    AgentHost reader = AgentHost.of(run -> {}).withLog(log);
    String lastStored =
        "SELECT convert_from(frame, 'UTF8')::json ->> 'type' FROM agui_event"
            + " ORDER BY sequence DESC LIMIT 1";
    List<Object> found = new CopyOnWriteArrayList<>();
    Toolbox tools =
        Toolbox.empty()
            .with(
                Tool.of("pay", "Pays."),
                (run, call, arguments) -> {
                  found.addAll(Sql.strings(url, lastStored));
                  return MessageContent.of("paid");
                });
    Agent agent =
        run -> {
          run.text("a");
          var message =
              (AssistantMessage) reader.transcript(OWNER, THREAD).orElseThrow().messages().get(0);
          found.add(message.content());
          run.text("b");
          found.add(reader.follow(OWNER, THREAD, RUN, 3).poll(Duration.ZERO).sequence());
          tools.call(run, List.of(ToolCall.of("c1", FunctionCall.of("pay", "{}"))));
          run.updateState(state -> state.with("step", 1).with("padding", "x".repeat(200)));
          run.updateState(state -> state.with("step", 2));
          found.addAll(Sql.strings(url, lastStored));
        };

    rest(AgentHost.of(agent).withLog(log).start(OWNER, request("r1")));

    assertThat(found).containsExactly("a", 4L, "TOOL_CALL_END", "STATE_DELTA");
  }

  @Test
  void aFrameThatTheDatabaseRefusesCostsOnlyItsOwnRun() throws Exception {
    var watched = new WatchedPool(pool());
    RunStore store = RunLog.postgres(watched.source()).store();
    Sql.execute(url, "ALTER TABLE agui_event ADD CHECK (length(frame) < 1000)");
    List<Long> runs = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      runs.add(
          store.begin(
              new ThreadKey("p" + i, THREAD), RUN, RunStore.NONE, StoredJson.write(request("r1"))));
    }
    var commits = new CountDownLatch(1);
    watched.beforeCommit = holding(commits);
    long refused = runs.remove(3);

    runs.forEach(run -> store.appendBehind(run, new byte[10]));
    store.appendBehind(refused, new byte[2_000]);
    runs.forEach(run -> store.appendBehind(run, new byte[10]));
    commits.countDown();

    assertThat(runs).allSatisfy(run -> assertThat(store.read(run, 0).frames()).hasSize(2));
    assertThatThrownBy(() -> store.append(refused, new byte[10], true))
        .isInstanceOf(RunLogException.class);
  }

  @Test
  void aToolIsNotRunIfItsCallCouldNotBeStored() throws Exception {
    var ran = new AtomicBoolean();
    var returned = new CountDownLatch(1);
    Toolbox tools =
        Toolbox.empty()
            .with(
                Tool.of("pay", "Pays."),
                (run, call, arguments) -> MessageContent.of("paid before: " + ran.getAndSet(true)));
    AgentHost host =
        host(
            pool(),
            run -> {
              try {
                tools.call(run, List.of(ToolCall.of("c1", FunctionCall.of("pay", "{}"))));
              } finally {
                returned.countDown();
              }
            });
    Sql.execute(url, "ALTER TABLE agui_event ADD CHECK (position('TOOL_CALL_END' IN frame) = 0)");

    assertThat(last(rest(host.start(OWNER, request("r1")))).event()).isEqualTo(StoredJson.RUN_LOST);
    returned.await();
    assertThat(ran).isFalse();
  }

  @Test
  void aRunWhoseStoredEventsHaveVanishedAsInAFailoverNeverSucceeds() throws Exception {
    var go = new CountDownLatch(1);
    AgentHost host =
        host(
            pool(),
            run -> {
              run.text("lost");
              go.await();
            });
    take(host.start(OWNER, request("r1")), 3);

    Sql.execute(url, "DELETE FROM agui_event WHERE sequence = 3");
    go.countDown();

    assertThat(rest(host(pool(), run -> {}).follow(OWNER, THREAD, RUN, 2)))
        .containsExactly(new LoggedEvent(3, StoredJson.RUN_LOST));
  }
}
