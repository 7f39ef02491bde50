package dev.aguiwire.host;

import static dev.aguiwire.host.Hosting.OWNER;
import static dev.aguiwire.host.Hosting.RUN;
import static dev.aguiwire.host.Hosting.request;
import static dev.aguiwire.host.Hosting.rest;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.ImagePart;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.sql.DataSource;

/** What the log asks of its database, in bytes and statements, for the tests and the benchmark. */
final class RunLogCosts {
  static final Agent ANSWERING = run -> run.text(noise(new Random(), 600));

  static final Agent LARGE_RESULT =
      run -> run.toolResult(run.toolCall("read", "{}"), noise(new Random(1), 2_000_000));

  private RunLogCosts() {}

  /** Returns text that does not compress. */
  static String noise(Random random, int length) {
    byte[] bytes = new byte[length * 3 / 4];
    random.nextBytes(bytes);
    return Base64.getEncoder().encodeToString(bytes);
  }

  /** Returns a first turn with a 2 MB image. */
  static List<Message> image() {
    var source = dev.aguiwire.message.DataSource.of(noise(new Random(1), 2_000_000), "image/png");
    return List.of(
        UserMessage.of(MessageId.of("u1"), MessageContent.of(List.of(ImagePart.of(source)))));
  }

  /** Returns so many turns of 1.2 kB each. */
  static List<Message> turns(int count) {
    var random = new Random(1);
    List<Message> messages = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      messages.add(UserMessage.of("u" + i, noise(random, 600)));
      messages.add(AssistantMessage.of("a" + i).withContent(noise(random, 600)));
    }
    return messages;
  }

  /**
   * Returns the bytes of write-ahead log for a turn of 1.2 kB, in a new thread with this history.
   * Nothing else may be writing to the server.
   */
  static long bytesOfTurnAfter(List<Message> history, boolean sendsAll, RunLog log, String url)
      throws Exception {
    return bytesOfTurnAfter(ANSWERING, history, sendsAll, log, url);
  }

  /** Likewise, where the given agent has taken the first turn. */
  static long bytesOfTurnAfter(
      Agent first, List<Message> history, boolean sendsAll, RunLog log, String url)
      throws Exception {
    AgentHost host = AgentHost.of(ANSWERING).withLog(log);
    ThreadId thread = ThreadId.random();
    rest(
        AgentHost.of(first)
            .withLog(log)
            .start(OWNER, request("r1").withThreadId(thread).withMessages(history)));
    Transcript afterFirst = host.transcript(OWNER, thread).orElseThrow();
    assertThat(afterFirst.outcome()).isIn(RunOutcome.SUCCESS, RunOutcome.AWAITING_TOOLS);
    List<Message> held = afterFirst.messages();
    List<Message> sent = new ArrayList<>(sendsAll ? held : List.of());
    sent.add(UserMessage.of("next", noise(new Random(2), 600)));
    // A client without the state would be sent a snapshot of it.
    RunAgentInput next =
        request("r2").withThreadId(thread).withMessages(sent).withState(afterFirst.state());
    String position = "SELECT pg_current_wal_insert_lsn() - '0/0'";

    long before = Sql.number(url, position);
    rest(host.start(OWNER, next));
    long bytes = Sql.number(url, position) - before;

    Transcript after = host.transcript(OWNER, thread).orElseThrow();
    assertThat(after.messages()).hasSize(held.size() + 2);
    assertThat(after.messages().subList(0, held.size())).isEqualTo(held);
    assertThat(after.state()).isEqualTo(afterFirst.state());
    return bytes;
  }

  /** Returns the statements a second of a replica whose followers each wait on a silent run. */
  static double statementsOfIdleFollowers(int count, DataSource pool) throws Exception {
    List<RunWriter> writers = new CopyOnWriteArrayList<>();
    var allOpen = new CountDownLatch(count);
    Agent silent =
        run -> {
          run.keepOpen();
          writers.add(run);
          allOpen.countDown();
        };
    AgentHost writing = AgentHost.of(silent).withLog(RunLog.postgres(pool));
    var watched = new WatchedPool(pool);
    AgentHost following = writing.withLog(RunLog.postgres(watched.source()));
    List<Follower> followers = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      ThreadId thread = ThreadId.random();
      writing.start(OWNER, request("r1").withThreadId(thread)).close();
      followers.add(following.follow(OWNER, thread, RUN, 1));
    }
    allOpen.await();
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      var settled = new CountDownLatch(count);
      List<Future<LoggedEvent>> endings = new ArrayList<>();
      for (Follower follower : followers) {
        endings.add(threads.submit(() -> awaitInShortPolls(follower, settled)));
      }
      settled.await();

      long before = watched.statements.get();
      long start = System.nanoTime();
      Thread.sleep(2_000);
      double rate = (watched.statements.get() - before) * 1e9 / (System.nanoTime() - start);

      writers.forEach(RunWriter::cancel);
      for (Future<LoggedEvent> ending : endings) {
        assertThat(ending.get().event()).isInstanceOf(RunFinishedEvent.class);
      }
      return rate;
    } finally {
      threads.shutdownNow();
    }
  }

  private static LoggedEvent awaitInShortPolls(Follower follower, CountDownLatch settled)
      throws InterruptedException {
    for (int polls = 1; ; polls++) {
      LoggedEvent event = follower.poll(Duration.ofMillis(250));
      if (event != null) {
        return event;
      } else if (polls == 4) {
        settled.countDown();
      }
    }
  }

  /** Adds runs that ended a year ago, each with so many events. */
  static void addExpiredRuns(String url, int runs, int events) throws SQLException {
    Sql.execute(
        url,
        """
        WITH old AS (
          INSERT INTO agui_run (thread_key, run_key, ids, lease_until, ended_at)
          SELECT sha256(int8send(i)), '', '', now(), now() - interval '1 year' FROM generate_series(1, %d) i
          RETURNING number)
        INSERT INTO agui_event SELECT number, i, '{"type":"RAW","event":0}' FROM old, generate_series(1, %d) i
        """
            .formatted(runs, events));
  }
}
