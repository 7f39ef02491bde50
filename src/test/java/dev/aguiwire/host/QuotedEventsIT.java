package dev.aguiwire.host;

import static dev.aguiwire.host.Hosting.OWNER;
import static dev.aguiwire.host.Hosting.THREAD;
import static dev.aguiwire.host.Hosting.request;
import static dev.aguiwire.host.Hosting.rest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.host.internal.log.RunStore;
import dev.aguiwire.host.internal.log.StoredJson;
import dev.aguiwire.host.internal.log.ThreadKey;
import dev.aguiwire.id.RunId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.stream.Transcript;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Messages that are stored as pointers into the events that brought them. */
@Timeout(120)
class QuotedEventsIT {
  private static final String QUOTING = "agui_part WHERE quoted_run IS NOT NULL";
  private static final String LARGE = RunLogCosts.noise(new Random(1), 20_000);

  @AutoClose private Postgres database;
  private AgentHost host;

  @BeforeEach
  void makeSchema() throws SQLException {
    database = new Postgres();
    host =
        AgentHost.of(run -> run.toolResult(run.toolCall("read", "{}"), LARGE))
            .withLog(RunLog.postgres(database.source()));
  }

  private Transcript threeTurns() throws Exception {
    for (int i = 1; i <= 3; i++) {
      rest(host.start(OWNER, request("r" + i, UserMessage.of("u" + i, "Read it"))));
    }
    assertThat(database.count(QUOTING)).isEqualTo(2);
    return host.transcript(OWNER, THREAD).orElseThrow();
  }

  private void expireAndPurge(String condition) throws Exception {
    database.execute("UPDATE agui_run SET ended_at = '2020-01-01Z' WHERE " + condition);
    AgentHost fresh = AgentHost.of(run -> {}).withLog(RunLog.postgres(database.source()));
    rest(fresh.start("someone else", request("r1")));
    Sql.await(database.url(), "SELECT count(*) = 0 FROM agui_run WHERE " + condition);
  }

  @Test
  void aThreadOutlivesTheRunsThatItQuotes() throws Exception {
    Transcript before = threeTurns();

    expireAndPurge("number = 1");

    assertThat(database.count(QUOTING)).isOne();
    assertThat(host.transcript(OWNER, THREAD)).contains(before);
    rest(host.start(OWNER, request("r4")));
    assertThat(host.transcript(OWNER, THREAD).orElseThrow().messages())
        .containsSequence(before.messages());
  }

  @Test
  void aThreadThatExpiresWholeLeavesNothing() throws Exception {
    threeTurns();

    expireAndPurge("number <= 3");

    assertThat(database.count("agui_part WHERE conversation = 1")).isZero();
  }

  @Test
  void aQuotedRunCanBeDeletedByHandOnlyWithItsThread() throws Exception {
    threeTurns();

    assertThatThrownBy(() -> database.execute("DELETE FROM agui_run WHERE number = 1"))
        .hasMessageContaining("agui_part");
    database.execute("DELETE FROM agui_run");

    assertThat(database.count("agui_part")).isZero();
  }

  @Test
  void aReadThatAPurgeOvertakesIsRepeated() throws Exception {
    Transcript before = threeTurns();
    try (Connection purging = DriverManager.getConnection(database.url());
        Statement statement = purging.createStatement()) {
      purging.setAutoCommit(false);
      statement.execute("LOCK agui_event");
      var reading = CompletableFuture.supplyAsync(() -> host.transcript(OWNER, THREAD));
      Sql.await(
          database.url(),
          "SELECT count(*) > 0 FROM pg_locks WHERE relation = 'agui_event'::regclass AND NOT granted");

      try (var writing =
          purging.prepareStatement(
              "UPDATE agui_part SET content = ?, quoted_run = NULL WHERE quoted_run = 1")) {
        writing.setBytes(1, StoredJson.write(before.messages().get(2)));
        assertThat(writing.executeUpdate()).isOne();
      }
      statement.execute("DELETE FROM agui_run WHERE number = 1");
      purging.commit();

      assertThat(reading.get()).contains(before);
    }
  }

  @Test
  void anyMixOfRepeatedAndNewTextReadsBackAsItWasWritten() throws Exception {
    RunStore store = RunLog.postgres(database.source()).store();
    var thread = new ThreadKey(OWNER, THREAD);
    var random = new Random(17);
    String source = "x".repeat(3_000) + LARGE + "å\0\"😀".repeat(500) + "ab".repeat(2_000);
    long previous = RunStore.NONE;
    long quoting = 0;

    for (int turn = 0; turn < 25; turn++) {
      List<Message> messages = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        messages.add(UserMessage.of("m" + i, piecesOf(source, random)));
      }
      RunAgentInput start = request("r" + turn).withMessages(messages);
      previous = store.begin(thread, RunId.of("r" + turn), previous, StoredJson.write(start));
      for (int i = 0; i < 3; i++) {
        Message any = UserMessage.of("e", piecesOf(source, random));
        store.append(previous, StoredJson.write(any), i == 2);
      }

      assertThat(StoredJson.read(store.latest(thread).start(), RunAgentInput.class, previous))
          .isEqualTo(start);
      quoting += database.count(QUOTING);
    }
    assertThat(quoting).isGreaterThan(25);
  }

  private static String piecesOf(String source, Random random) {
    var text = new StringBuilder();
    for (int pieces = random.nextInt(8); pieces > 0; pieces--) {
      int from = random.nextInt(source.length());
      text.append(source, from, Math.min(source.length(), from + random.nextInt(6_000)));
    }
    return text.toString();
  }
}
