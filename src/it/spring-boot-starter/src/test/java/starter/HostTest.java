package starter;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.aguiwire.http.AgentClient;
import dev.aguiwire.http.Conversation;
import dev.aguiwire.http.EventStream;
import dev.aguiwire.id.RunId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.ResumeStatus;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.Agent;
import dev.aguiwire.stream.Transcript;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.postgresql.ds.PGSimpleDataSource;

@Timeout(120)
class HostTest {
  private static final String IN_MEMORY = "agui.host.type=memory";
  private static final Agent COUNTER = run -> run.text(run.history().size() + " so far");

  private static Transcript reload(App app, Transcript before) {
    return AgentClient.of(app.url("/agent/connect"))
        .run(RunAgentInput.of(before.threadId(), RunId.random(), List.of()));
  }

  @Test
  void aThreadIsReloadedAndARequestIsItsWholeHistory() {
    try (App app = App.serving(COUNTER, IN_MEMORY)) {
      Transcript first = app.client().conversation().send("Hi");
      assertThat(reload(app, first).messages()).isEqualTo(first.messages());

      var replaced =
          RunAgentInput.of(
              first.threadId(), RunId.random(), List.of(UserMessage.of("u", "Instead")));
      assertThat(app.client().run(replaced).lastReply()).isEqualTo("1 so far");
    }
  }

  @Test
  void aDisconnectStopsTheRun() throws InterruptedException {
    var cancelled = new CountDownLatch(1);
    Agent silent =
        run -> {
          run.onCancel(cancelled::countDown);
          Thread.sleep(100_000);
        };
    try (App app =
        App.serving(
            silent, IN_MEMORY, "agui.keep-alive=100ms", "agui.host.disconnect-grace=100ms")) {
      try (EventStream events = app.client().open(RunAgentInput.of("t", "r", List.of()))) {
        events.read();
      }
      assertThat(cancelled.await(30, SECONDS)).isTrue();
    }
  }

  @Test
  void aShutdownLetsAShortRunFinishAndEndsALongOneClearly() throws Exception {
    var running = new CountDownLatch(2);
    Agent sleeper =
        run -> {
          running.countDown();
          Thread.sleep(run.input().threadId().value().equals("short") ? 500 : 100_000);
          run.text("Done");
        };
    CompletableFuture<Transcript> quick = new CompletableFuture<>();
    CompletableFuture<Transcript> slow = new CompletableFuture<>();
    try (App app =
        App.serving(
            sleeper, IN_MEMORY, "server.shutdown=graceful", "agui.host.shutdown-grace=2s")) {
      quick.completeAsync(
          () -> app.client().run(RunAgentInput.of("short", "r", List.of())),
          task -> new Thread(task).start());
      slow.completeAsync(
          () -> app.client().run(RunAgentInput.of("long", "r", List.of())),
          task -> new Thread(task).start());
      running.await();
    }

    assertThat(quick.get().lastReply()).isEqualTo("Done");
    assertThat(slow.get().lastRun().orElseThrow().error().code()).isEqualTo("server_shutdown");
  }

  @Test
  void aThreadInTheApplicationsDatabaseOutlivesTheApplication() throws Exception {
    String url = System.getenv("AGUI_POSTGRES_URL");
    assumeTrue(url != null || System.getenv("CI") != null, "AGUI_POSTGRES_URL names a database");
    var database = new PGSimpleDataSource();
    database.setUrl(url);
    String schema = "starter_" + UUID.randomUUID().toString().replace("-", "");
    try (var connection = database.getConnection();
        var statement = connection.createStatement()) {
      statement.execute("create schema " + schema);
      database.setCurrentSchema(schema);
      try {
        Transcript first;
        try (App app = onDatabase(database)) {
          first = app.client().conversation().send("Hi");
        }
        try (App app = onDatabase(database)) {
          assertThat(reload(app, first).lastReply()).isEqualTo("1 so far");
        }
      } finally {
        statement.execute("drop schema " + schema + " cascade");
      }
    }
  }

  private static App onDatabase(DataSource database) {
    return App.start(
        beans -> {
          beans.registerBean(Agent.class, () -> COUNTER);
          beans.registerBean(DataSource.class, () -> database);
        },
        "agui.host.type=postgres");
  }

  @Test
  void withoutAHostAKeySignsApprovals() {
    Agent payer =
        run -> {
          run.approvals().forEach(answer -> run.toolResult(answer.call().id(), "paid"));
          if (run.approvals().isEmpty() && run.input().messages().size() == 1) {
            run.askApproval(run.toolCall("pay", "{}"), "Pay?");
          }
        };
    String key = Base64.getEncoder().encodeToString(new byte[32]);
    try (App app = App.serving(payer, "agui.approval-key=" + key, "agui.approval-timeout=1h")) {
      Conversation chat = app.client().conversation();
      var question = chat.send("Pay").openInterrupts().get(0);

      Transcript after =
          chat.resume(
              ResumeEntry.of(question.id(), ResumeStatus.RESOLVED)
                  .withPayload(JsonValue.parse("{\"approved\":true}")));

      assertThat(question.expiresAt()).isNotNull();
      assertThat(after.messages()).hasSize(3);
    }
  }
}
