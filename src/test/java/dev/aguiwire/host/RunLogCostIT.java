package dev.aguiwire.host;

import static dev.aguiwire.host.Hosting.OWNER;
import static dev.aguiwire.host.Hosting.RUN;
import static dev.aguiwire.host.Hosting.THREAD;
import static dev.aguiwire.host.Hosting.request;
import static dev.aguiwire.host.Hosting.rest;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.host.internal.log.RunStore;
import dev.aguiwire.host.internal.log.StoredJson;
import dev.aguiwire.host.internal.log.ThreadKey;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.Agent;
import dev.aguiwire.testing.Logs;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the log costs its database, counted and never timed. */
@Timeout(120)
class RunLogCostIT {
  private static PostgresServer server;

  private final Logs logs = Logs.of(RunLog.class);
  private String url;
  private HikariDataSource pool;

  @BeforeAll
  static void startServer() throws Exception {
    server = new PostgresServer(false);
    // Its writes would count as a turn's.
    Sql.execute(server.url(), "ALTER SYSTEM SET autovacuum = off");
    Sql.execute(server.url(), "SELECT pg_reload_conf()");
  }

  @AfterAll
  static void stopServer() throws IOException {
    server.close();
  }

  @BeforeEach
  void makeSchema() throws SQLException {
    url = server.newSchema();
    pool = PostgresServer.pool(url);
  }

  @AfterEach
  void closePool() {
    pool.close();
    logs.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTurnWritesOnlyWhatIsNew(boolean sendsAll) throws Exception {
    RunLog log = RunLog.postgres(pool);

    assertThat(RunLogCosts.bytesOfTurnAfter(RunLogCosts.image(), sendsAll, log, url))
        .isLessThan(100_000);
    assertThat(RunLogCosts.bytesOfTurnAfter(RunLogCosts.turns(499), sendsAll, log, url))
        .isLessThan(100_000);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTurnDoesNotWriteAgainWhatALargeEventHas(boolean sendsAll) throws Exception {
    RunLog log = RunLog.postgres(pool);
    String large = RunLogCosts.noise(new Random(3), 500_000);
    List<Agent> senders =
        List.of(
            RunLogCosts.LARGE_RESULT,
            run -> run.text(large),
            run -> run.toolCall("write", JsonObject.EMPTY.with("file", large).toString()),
            run -> run.updateState(state -> state.with("document", large)),
            run -> run.send(MessagesSnapshotEvent.of(RunLogCosts.image())),
            run ->
                run.send(
                    MessagesSnapshotEvent.of(
                        IntStream.range(0, 50)
                            .<Message>mapToObj(
                                i ->
                                    UserMessage.of(
                                        "m" + i, large.substring(i * 9_000, (i + 1) * 9_000)))
                            .toList())));

    for (Agent sender : senders) {
      assertThat(RunLogCosts.bytesOfTurnAfter(sender, List.of(), sendsAll, log, url))
          .as("sender %d", senders.indexOf(sender))
          .isLessThan(100_000);
    }
  }

  @Test
  void whatAClientEditsOutOfAThreadIsDeleted() throws Exception {
    AgentHost host = AgentHost.of(run -> {}).withLog(RunLog.postgres(pool));
    String secrets = "SELECT count(*) FROM agui_part WHERE position('secret' IN content) > 0";
    rest(host.start(OWNER, request("r1", UserMessage.of("u1", "secret"))));
    assertThat(Sql.number(url, secrets)).isOne();

    rest(host.start(OWNER, request("r2", UserMessage.of("u1", "edited"))));

    assertThat(Sql.number(url, secrets)).isZero();
  }

  @Test
  void twoHundredIdleFollowersCostOneQueryEachRound() throws Exception {
    // Ten rounds a second, and one sweep. A query for each follower would make 2,000.
    assertThat(RunLogCosts.statementsOfIdleFollowers(200, pool)).isBetween(1.0, 15.0);
  }

  @Test
  void onlyARunThatNeedsAFollowerIsMarkedAsFollowed() throws Exception {
    var watched = new WatchedPool(pool);
    RunStore writing = RunLog.postgres(pool).store();
    RunStore following = RunLog.postgres(watched.source()).store();
    byte[] start = StoredJson.write(request("r1"));
    long free = writing.begin(new ThreadKey("a", THREAD), RUN, RunStore.NONE, start, false);
    long needy = writing.begin(new ThreadKey("b", THREAD), RUN, RunStore.NONE, start, true);
    assertThat(writing.unfollowed(Set.of(needy), Duration.ZERO)).containsExactly(needy);

    following.markFollowed(Set.of(free, needy), Duration.ofHours(1));
    long statements = watched.statements.get();
    following.markFollowed(Set.of(free), Duration.ofHours(1));

    assertThat(watched.statements).hasValue(statements);
    assertThat(writing.unfollowed(Set.of(needy), Duration.ZERO)).isEmpty();
    assertThat(Sql.number(url, "SELECT count(followed_until) FROM agui_run")).isOne();
  }

  @Test
  void eventsOfManyRunsShareACommit() throws Exception {
    var watched = new WatchedPool(pool);
    RunStore store = RunLog.postgres(watched.source()).store();
    List<Long> runs = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      runs.add(
          store.begin(
              new ThreadKey("p" + i, THREAD), RUN, RunStore.NONE, StoredJson.write(request("r1"))));
    }
    var release = new CountDownLatch(1);
    watched.beforeCommit = release::await;

    runs.forEach(
        run ->
            Collections.nCopies(50, new byte[9]).forEach(frame -> store.appendBehind(run, frame)));
    release.countDown();

    assertThat(runs).allSatisfy(run -> assertThat(store.read(run, 0).frames()).hasSize(50));
    assertThat(Sql.number(url, "SELECT count(DISTINCT xmin::text) FROM agui_event"))
        .isLessThanOrEqualTo(2);
  }

  @Test
  void appendsLeaveNoDeadRowsForASnapshotToHoldOn() throws Exception {
    RunStore store = RunLog.postgres(pool).store();
    long run =
        store.begin(
            new ThreadKey(OWNER, THREAD), RUN, RunStore.NONE, StoredJson.write(request("r1")));
    String version = "SELECT xmin::text || ctid::text FROM agui_run";
    List<String> before = Sql.strings(url, version);

    for (int i = 0; i < 100; i++) {
      store.append(run, new byte[9], false);
    }

    assertThat(Sql.number(url, "SELECT count(*) FROM agui_event")).isEqualTo(100);
    assertThat(Sql.strings(url, version)).isEqualTo(before);
  }

  @Test
  void noRequestDeletesExpiredRunsNotEvenOneThatTakesTheirId() throws Exception {
    rest(AgentHost.of(run -> {}).withLog(RunLog.postgres(pool)).start(OWNER, request("r1")));
    var watched = new WatchedPool(pool);
    var purging = new CountDownLatch(1);
    watched.beforeLending =
        () -> {
          if (WatchedPool.isOn("agui-run-purge")) {
            purging.await();
          }
        };
    // The first log's purge ran when there was nothing to delete.
    Sql.await(
        url,
        "SELECT count(*) = 0 FROM pg_stat_activity WHERE state <> 'idle' AND pid <> pg_backend_pid()"
            + " AND query LIKE '%SKIP LOCKED%'");
    Sql.execute(url, "UPDATE agui_run SET ended_at = now() - interval '1 year'");
    RunLogCosts.addExpiredRuns(url, 120, 10);

    rest(
        AgentHost.of(run -> {})
            .withLog(RunLog.postgres(watched.source()))
            .start(OWNER, request("r1")));

    assertThat(Sql.number(url, "SELECT count(*) FROM agui_event")).isEqualTo(1_204);
    purging.countDown();
    Sql.await(url, "SELECT count(*) = 2 FROM agui_event");
    assertThat(Sql.number(url, "SELECT count(DISTINCT conversation) FROM agui_part")).isOne();
  }

  @Test
  void oldNotesOfChangesAreDeleted() throws Exception {
    RunLog log = RunLog.postgres(pool);
    Sql.execute(url, "INSERT INTO agui_change VALUES (1, 1, '{}', now() - interval '1 hour')");

    rest(AgentHost.of(run -> {}).withLog(log).start(OWNER, request("r1")));

    Sql.await(url, "SELECT count(*) = 0 FROM agui_change WHERE origin = 1");
    assertThat(Sql.number(url, "SELECT count(*) FROM agui_change")).isPositive();
  }

  @Test
  void aLogHasTablesOfItsOwnThoughTheSearchPathLeadsToAnothers() throws Exception {
    Sql.execute(server.url(), "CREATE SCHEMA agent_b");
    try (var ofA = PostgresServer.pool(server.url());
        var ofB = PostgresServer.pool(server.url() + "&currentSchema=agent_b,public");
        var ofC = PostgresServer.pool(server.url() + "&currentSchema=agent_c,public")) {
      rest(AgentHost.of(run -> {}).withLog(RunLog.postgres(ofA)).start(OWNER, request("r1")));

      AgentHost b = AgentHost.of(run -> run.text("b")).withLog(RunLog.postgres(ofB));
      assertThat(b.transcript(OWNER, THREAD)).isEmpty();
      rest(b.start(OWNER, request("r1")));
      RunLog.postgres(ofC);

      assertThat(Sql.number(url, "SELECT count(*) FROM public.agui_event")).isEqualTo(2);
      assertThat(Sql.number(url, "SELECT count(*) FROM agent_b.agui_event")).isEqualTo(5);
      assertThat(logs.warnings())
          .anyMatch(warning -> warning.contains("to use the one in schema \"public\""))
          .anyMatch(warning -> warning.contains("schema \"agent_c\" does not exist"));
    }
  }
}
