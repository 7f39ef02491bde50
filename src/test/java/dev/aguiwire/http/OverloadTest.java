package dev.aguiwire.http;

import static dev.aguiwire.http.Calls.BODY;
import static dev.aguiwire.http.Calls.HELLO;
import static dev.aguiwire.http.Calls.INPUT;
import static dev.aguiwire.http.Calls.await;
import static dev.aguiwire.http.Calls.header;
import static dev.aguiwire.http.Calls.post;
import static dev.aguiwire.http.Calls.readAll;
import static dev.aguiwire.http.EndpointContract.assertProblem;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunOptions;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.testing.Logs;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A request gets an answer when memory or threads run out. */
@Timeout(60)
class OverloadTest {
  private static final Agent WORDY =
      run -> {
        for (int i = 0; i < 50; i++) {
          run.text("word ");
        }
      };

  @AutoClose private final Servers servers = new Servers();
  @AutoClose private final Logs logs = Logs.of(AgentEndpoint.class);

  private static String withState(String json) {
    return "{\"state\":" + json + "," + BODY.substring(1);
  }

  @Test
  void aRequestIsWeighedByWhatItTakesOnceParsed() throws Exception {
    URI url = servers.serve(AgentEndpoint.of(HELLO).withRequestMemory(1_000_000));
    String arrays = "[" + "[0],".repeat(25_000) + "0]";

    assertThat(assertProblem(post(url, withState(arrays)), 413).toString())
        .contains("withRequestMemory");
    assertThat(post(url, withState("\"\\\"" + arrays + "\"")).statusCode()).isEqualTo(200);
  }

  @Test
  void largeRequestsWaitForRoomWhileSmallOnesAreServed() throws Exception {
    CountDownLatch goOn = new CountDownLatch(1);
    Agent agent =
        run -> {
          if (run.input().state() != null) {
            goOn.await();
          }
        };
    URI url = servers.serve(AgentEndpoint.of(agent).withRequestMemory(1_000_000));
    JsonString state = JsonString.of("x".repeat(190_000));

    EventStream first = AgentClient.of(url).open(INPUT.withState(state));
    HttpResponse<String> second = post(url, withState(state.toString()));
    assertProblem(second, 503);
    assertThat(header(second, "Retry-After")).isEqualTo("1");
    assertThat(post(url, BODY).statusCode()).isEqualTo(200);

    goOn.countDown();
    readAll(first);
    // The room is given back just after the client sees the end.
    while (second.statusCode() == 503) {
      second = post(url, withState(state.toString()));
    }
    assertThat(second.statusCode()).isEqualTo(200);
  }

  @Test
  void aLengthThatIsOnlyDeclaredTakesNoRoom() throws Exception {
    CountDownLatch arrived = new CountDownLatch(1);
    AgentEndpoint.Authenticator noting =
        request -> {
          arrived.countDown();
          return "ann";
        };
    URI url =
        servers.serve(
            AgentEndpoint.of(HELLO).withAuthenticator(noting).withRequestMemory(1_000_000));

    try (RawClient unused = new RawClient(url, 300_000);
        RawClient hopeless = new RawClient(url, 400_000)) {
      await(arrived);
      assertThat(hopeless.status()).isEqualTo(413);
      assertThat(post(url, withState("\"" + "x".repeat(190_000) + "\"")).statusCode())
          .isEqualTo(200);
    }
  }

  private AgentEndpoint on(Executor executor) {
    return AgentEndpoint.of(WORDY).withRunOptions(RunOptions.defaults().withExecutor(executor));
  }

  private static ThreadPoolExecutor busyPool(BlockingQueue<Runnable> queue) {
    var pool = new ThreadPoolExecutor(1, 1, 1, SECONDS, queue);
    Future<?> unused = pool.submit(() -> new CountDownLatch(1).await(1000, SECONDS));
    return pool;
  }

  @Test
  void aRunThatAFullPoolHandsBackStillStreams() throws Exception {
    ThreadPoolExecutor pool = busyPool(new SynchronousQueue<>());
    pool.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
    RunOptions options = RunOptions.defaults().withExecutor(pool).withBufferSize(1);
    AgentEndpoint relay = AgentEndpoint.relaying(input -> RunWriter.publish(input, WORDY, options));

    try {
      for (AgentEndpoint endpoint : List.of(on(pool), on(Runnable::run), relay)) {
        assertThat(AgentClient.of(servers.serve(endpoint)).run(INPUT).outcome())
            .isEqualTo(RunOutcome.SUCCESS);
      }
    } finally {
      pool.shutdownNow();
    }
  }

  @Test
  void aRunThatIsQueuedWhenItsPoolShutsDownIsRefused() throws Exception {
    CountDownLatch queued = new CountDownLatch(1);
    @SuppressWarnings("serial")
    ThreadPoolExecutor pool =
        busyPool(
            new LinkedBlockingQueue<>() {
              @Override
              public boolean offer(Runnable task) {
                boolean taken = super.offer(task);
                queued.countDown();
                return taken;
              }
            });

    try (RawClient client = RawClient.posting(servers.serve(on(pool)), BODY)) {
      await(queued);
      pool.shutdownNow();
      assertThat(client.status()).isEqualTo(503);
    }
    assertThat(logs.warnings()).contains("The source of a run's events failed");
  }

  @Test
  void aQueuedRunThatIsDroppedAfterAKeepAliveEndsInAnError() throws Exception {
    ThreadPoolExecutor pool = busyPool(new LinkedBlockingQueue<>());
    URI url = servers.serve(on(pool).withKeepAlive(Duration.ofMillis(10)));

    EventStream events = AgentClient.of(url).open(INPUT);
    pool.shutdownNow();

    assertThat(readAll(events))
        .containsExactly(RunErrorEvent.of("the server has no room for another run"));
  }

  @Test
  void aRunThatItsExecutorDiscardsOrCancelsIsRefused() throws Exception {
    ThreadPoolExecutor pool = busyPool(new SynchronousQueue<>());
    pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());

    try {
      assertProblem(post(servers.serve(on(pool)), BODY), 503);
      assertProblem(post(servers.serve(on(task -> ((Future<?>) task).cancel(true))), BODY), 503);
    } finally {
      pool.shutdownNow();
    }
  }
}
