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

import dev.aguiwire.event.EventType;
import dev.aguiwire.host.internal.log.StoredJson;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.testing.Logs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PostgresRunLogIT extends RunLogContract {
  private static final Duration HOUR = Duration.ofHours(1);

  private Postgres database;
  private Duration retention;

  @Override
  RunLog newLog(Duration retention) {
    try {
      database = new Postgres();
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
    this.retention = retention;
    return replicaOf(null);
  }

  @Override
  RunLog replicaOf(RunLog log) {
    return RunLog.postgres(database.source(), retention, HOUR);
  }

  @Override
  void age(Duration time) throws SQLException {
    database.execute("UPDATE agui_run SET ended_at = ended_at - interval '" + time + "'");
  }

  @AfterEach
  void dropSchema() throws SQLException {
    if (database != null) {
      database.close();
    }
  }

  private AgentHost idleHost() {
    return AgentHost.of(run -> {}).withLog(replicaOf(null));
  }

  private void dropTables() throws SQLException {
    database.execute(
        "DROP TABLE agui_change, agui_part, agui_conversation, agui_event, agui_run, agui_layout");
  }

  @Test
  void aSilentRunKeepsItsLease() throws Exception {
    RunLog log = RunLog.postgres(database.source(), HOUR, Duration.ofSeconds(2));
    Follower follower =
        AgentHost.of(run -> Thread.sleep(3_000)).withLog(log).start(OWNER, request("r1"));

    assertThat(last(rest(follower)).event()).isEqualTo(Hosting.SUCCEEDED);
  }

  @Test
  void aWriterThatWasGivenUpForDeadIsStoppedAndItsThreadGoesOn() throws Exception {
    var stopped = new CountDownLatch(1);
    AgentHost stalled =
        AgentHost.of(
                run -> {
                  run.onCancel(stopped::countDown);
                  run.text("half");
                  run.keepOpen();
                })
            .withLog(replicaOf(null));
    Follower follower = stalled.start(OWNER, request("r1"));
    take(follower, 3);

    LoggedEvent ending = null;
    while (ending == null) {
      // Repeated, because a renewal may come between this and the follower's look.
      database.execute("UPDATE agui_run SET lease_until = now() - interval '1 second'");
      ending = follower.poll(Duration.ZERO);
    }
    stopped.await();

    assertThat(ending).isEqualTo(new LoggedEvent(4, StoredJson.RUN_LOST));
    assertThat(database.count("agui_event")).isEqualTo(4);
    rest(idleHost().start(OWNER, request("r2")));
    var kept =
        (AssistantMessage) idleHost().transcript(OWNER, THREAD).orElseThrow().messages().get(0);
    assertThat(kept.content()).isEqualTo("half");
  }

  @Test
  void aRunWhoseEventsCannotBeStoredIsStoppedAndEndsInAnError() throws Exception {
    database.execute("ALTER TABLE agui_event ADD CHECK (length(frame) < 1000)");
    AgentHost host = AgentHost.of(run -> run.text("x".repeat(2_000))).withLog(replicaOf(null));

    try (Logs logs = Logs.of(RunLog.class)) {
      assertThat(events(rest(host.start(OWNER, request("r1")))))
          .map(event -> event.type())
          .containsExactly(
              EventType.RUN_STARTED, EventType.TEXT_MESSAGE_START, EventType.RUN_ERROR);
      assertThat(logs.warnings()).singleElement().asString().contains("cannot be stored");
    }
  }

  @Test
  void runsPastRetentionAreDeleted() throws Exception {
    rest(idleHost().start(OWNER, request("r1").withThreadId("old")));
    age(Duration.ofHours(2));

    rest(idleHost().start(OWNER, request("r2")));

    while (database.count("agui_run") > 1) {
      Thread.sleep(20);
    }
    assertThat(database.count("agui_run")).isEqualTo(1);
    assertThat(database.count("agui_conversation")).isEqualTo(1);
    assertThat(database.count("agui_event")).isEqualTo(2);
  }

  @Test
  void replicasThatStartTogetherCreateTheTablesOnce() throws Exception {
    dropTables();

    IntStream.range(0, 4).parallel().forEach(i -> replicaOf(null));

    assertThat(database.count("agui_layout")).isEqualTo(1);
  }

  @Test
  void theTablesOfALaterReleaseAreRefused() throws Exception {
    database.execute("UPDATE agui_layout SET version = 99");

    assertThatThrownBy(() -> replicaOf(null))
        .isInstanceOf(RunLogException.class)
        .hasMessageContaining("layout 99")
        .hasMessageContaining("upgrade");
  }

  @Test
  void aDatabaseOfLayoutOneOpensWhole() throws Exception {
    dropTables();
    database.execute(Files.readString(Path.of("src/test/resources/released/run-log-layout-1.sql")));
    AgentHost host = idleHost();

    assertThat(rest(host.follow(OWNER, THREAD, RUN, 0))).hasSize(6);
    rest(host.start(OWNER, request("r2")));
    var transcript = host.transcript(OWNER, THREAD).orElseThrow();
    assertThat(transcript.messages())
        .containsExactly(
            UserMessage.of("u1", "Hej"), AssistantMessage.of("m1").withContent("Hallå"));
    assertThat(transcript.state()).isEqualTo(JsonObject.EMPTY.with("turn", 1));
  }
}
