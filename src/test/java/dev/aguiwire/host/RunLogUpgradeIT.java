package dev.aguiwire.host;

import static dev.aguiwire.host.Hosting.OWNER;
import static dev.aguiwire.host.Hosting.RUN;
import static dev.aguiwire.host.Hosting.events;
import static dev.aguiwire.host.Hosting.rest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.host.internal.log.StoredJson;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.ResumeStatus;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The databases that releases have left, opened by this one. */
@Timeout(120)
class RunLogUpgradeIT {
  private static final Path RELEASED = Path.of("src/test/resources/released");
  private static final String LAYOUT = "SELECT version FROM agui_layout";

  private Postgres database;
  private String url;

  @BeforeEach
  void makeSchema() throws SQLException {
    database = new Postgres();
    url = database.url();
  }

  @AfterEach
  void dropSchema() throws SQLException {
    if (database != null) {
      database.close();
    }
  }

  private void load(int layout) throws Exception {
    database.execute(
        Files.readString(RELEASED.resolve("run-log-layout-" + layout + "-threads.sql")));
  }

  /** Ends the run of the thread "lost" with the statement of release 1.0. */
  private void endAsTheFirstReleaseDoes(Event last) throws SQLException {
    database.execute(
        """
        WITH open_run AS (
          UPDATE agui_run SET last_sequence = last_sequence + 1, ended_at = now()
          WHERE number = 5 AND ended_at IS NULL RETURNING number, last_sequence)
        INSERT INTO agui_event SELECT number, last_sequence, '%s' FROM open_run
        """
            .formatted(AgUiJson.tolerant().encode(last)));
  }

  private static AgentHost open(DataSource source) {
    return AgentHost.of(ReleasedThreads::answer)
        .withLog(RunLog.postgres(source, ReleasedThreads.FOR_EVER, Duration.ofHours(1)));
  }

  private static Transcript thread(AgentHost host, String id) {
    return host.transcript(OWNER, ThreadId.of(id)).orElseThrow();
  }

  private static List<String> texts(Transcript thread) {
    return thread.messages().stream()
        .map(
            message ->
                message instanceof UserMessage user
                    ? user.content().text()
                    : ((AssistantMessage) message).content())
        .toList();
  }

  private static Transcript goOn(AgentHost host, String id, String run) throws Exception {
    List<ResumeEntry> answers =
        thread(host, id).openInterrupts().stream()
            .map(asked -> ResumeEntry.of(asked.id(), ResumeStatus.RESOLVED))
            .toList();
    rest(host.start(OWNER, ReleasedThreads.turn(id, run).withResume(answers)));
    assertThat(thread(host, id).outcome()).isEqualTo(RunOutcome.SUCCESS);
    return thread(host, id);
  }

  private void assertWhole(AgentHost host) throws Exception {
    List<String> runs =
        List.of("ended r1", "interrupted r1", "suspended r1", "ended r2", "lost r1");
    for (int i = 0; i < runs.size(); i++) {
      String[] ids = runs.get(i).split(" ", 2);
      List<Event> stored =
          Sql.strings(
                  url,
                  "SELECT convert_from(frame, 'UTF8') FROM agui_event WHERE run = "
                      + (i + 1)
                      + " ORDER BY sequence")
              .stream()
              .map(
                  json ->
                      StoredJson.withCheckpoints(AgUiJson.tolerant().decodeEvent(json), List.of()))
              .toList();
      List<Event> followed =
          events(rest(host.follow(OWNER, ThreadId.of(ids[0]), RunId.of(ids[1]), 0)));
      assertThat(followed).startsWith(stored.toArray(Event[]::new));
      assertThat(followed.subList(stored.size(), followed.size()))
          .isEqualTo(ids[0].equals("lost") ? List.of(StoredJson.RUN_LOST) : List.of());
    }
    assertThat(thread(host, "ended").state()).isEqualTo(JsonObject.EMPTY.with("seen", 3));
    assertThat(thread(host, "lost").state()).isEqualTo(JsonObject.EMPTY.with("seen", 1));
    assertThat(thread(host, "interrupted").openInterrupts())
        .containsExactly(Interrupt.of("ask", "confirmation"));

    assertThat(texts(goOn(host, "ended", "r3")))
        .containsExactly("fråga r1", "svar på 1", "fråga r2", "svar på 3", "fråga r3", "svar på 5");
    assertThat(texts(goOn(host, "lost", "r2")))
        .containsExactly("fråga r1", "half", "fråga r2", "svar på 3");
    assertThat(texts(goOn(host, "interrupted", "r2")))
        .containsExactly("fråga r1", "fråga r2", "svar på 2");
    assertThat(texts(goOn(host, "suspended", "r2")))
        .endsWith("paid from {\"account\":\"private\"}");
    assertThat(database.count("agui_run WHERE layout_1_start IS NOT NULL")).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void endedInterruptedAndLostRunsAndSuspendedChildrenOpenWhole(int layout) throws Exception {
    load(layout);

    assertWhole(open(database.source()));
  }

  @Test
  void aMessageThatQuotesAnEventOpensWhole() throws Exception {
    load(2);

    assertThat(database.count("agui_part WHERE quoted_run IS NOT NULL")).isOne();
    assertThat(texts(goOn(open(database.source()), "long", "r3")))
        .containsExactly(
            "fråga r1", ReleasedThreads.LONG, "fråga r2", "svar på 3", "fråga r3", "svar på 5");
  }

  @Test
  void replicasThatStartAtOnceUpgradeOnce() throws Exception {
    load(1);
    var watched = new WatchedPool(database.source());
    // The first stays in its upgrade until the second is waiting for it.
    watched.beforeCommit =
        () -> {
          watched.beforeCommit = () -> {};
          Sql.await(
              url, "SELECT count(*) > 0 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted");
        };
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      Callable<AgentHost> starting = () -> open(watched.source());
      List<Future<AgentHost>> replicas = threads.invokeAll(List.of(starting, starting));

      assertThat(texts(thread(replicas.get(0).get(), "ended"))).hasSize(4);
      assertWhole(replicas.get(1).get());
      assertThat(Sql.strings(url, LAYOUT)).containsExactly("2");
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void anUpgradeThatIsCutOffLeavesTheOldLayoutForTheNextStart() throws Exception {
    load(1);
    try (HikariDataSource pool = PostgresServer.pool(url)) {
      var watched = new WatchedPool(pool);
      watched.beforeCommit =
          () ->
              Sql.execute(
                  url,
                  "SELECT pg_terminate_backend(pid, 60000) FROM pg_locks"
                      + " WHERE relation = 'agui_run'::regclass AND mode = 'AccessExclusiveLock'");

      assertThatThrownBy(() -> open(watched.source())).isInstanceOf(RunLogException.class);
    }

    assertThat(Sql.strings(url, LAYOUT)).containsExactly("1");
    assertThat(Sql.number(url, "SELECT count(start) FROM agui_run")).isEqualTo(4);
    assertWhole(open(database.source()));
  }

  @Test
  void anUpgradeGivesWayToALongTransaction() throws Exception {
    load(1);
    try (Connection dumping = DriverManager.getConnection(url);
        Statement statement = dumping.createStatement()) {
      dumping.setAutoCommit(false);
      statement.execute("LOCK agui_run IN ACCESS SHARE MODE");

      assertThatThrownBy(() -> open(database.source()))
          .isInstanceOf(RunLogException.class)
          .hasMessageContaining("pg_dump");
    }
    assertThat(Sql.strings(url, LAYOUT)).containsExactly("1");
  }

  @Test
  void theScriptCanBeRunByHand() throws Exception {
    load(1);

    database.execute(
        Files.readString(Path.of("src/main/resources/dev/aguiwire/host/layout-2.sql")));

    assertWhole(open(database.source()));
  }

  @Test
  void aReplicaOfTheFirstReleaseFinishesItsRunsButFindsNoThreadEmpty() throws Exception {
    load(1);
    database.execute("UPDATE agui_run SET lease_until = now() + interval '1 hour'");
    Follower follower = open(database.source()).follow(OWNER, ThreadId.of("lost"), RUN, 4);
    Event failure = RunErrorEvent.of("gave up");
    assertThat(follower.poll(Duration.ofMillis(300))).isNull();
    var calls = new Semaphore(0);
    follower.onAvailable(calls::release);
    assertThat(follower.poll(Duration.ofMillis(300))).isNull();

    endAsTheFirstReleaseDoes(failure);

    LoggedEvent ending = null;
    while (ending == null) {
      calls.acquire();
      ending = follower.poll(Duration.ZERO);
    }
    assertThat(ending).isEqualTo(new LoggedEvent(5, failure));
    assertThatThrownBy(() -> database.execute("SELECT start FROM agui_run"))
        .isInstanceOf(SQLException.class);
  }
}
