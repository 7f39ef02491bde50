package dev.aguiwire.http;

import static dev.aguiwire.http.Calls.BODY;
import static dev.aguiwire.http.Calls.HELLO;
import static dev.aguiwire.http.Calls.INPUT;
import static dev.aguiwire.http.Calls.await;
import static dev.aguiwire.http.Calls.failureOf;
import static dev.aguiwire.http.Calls.post;
import static dev.aguiwire.http.Calls.readAll;
import static dev.aguiwire.http.Calls.send;
import static dev.aguiwire.http.EndpointContract.assertProblem;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.host.AgentHost;
import dev.aguiwire.http.Servers.Kind;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.Middleware;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.testing.Logs;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import javax.management.ObjectName;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Slow, stalled and numerous clients, on every kind of server. */
@Timeout(120)
class ServingIT {
  private static final Duration SHORT = Duration.ofMillis(300);
  private static final AgentEndpoint GREETER = AgentEndpoint.of(HELLO);

  @AutoClose private final Servers servers = new Servers();
  @AutoClose private final Logs logs = Logs.of(AgentEndpoint.class);

  @ParameterizedTest
  @EnumSource
  void aBodyThatTricklesGets408AndIsThenDropped(Kind kind) throws Exception {
    URI url =
        servers.serve(
            kind, GREETER.withRequestTimeout(SHORT).withStallTimeout(Duration.ofSeconds(1)));

    try (RawClient client = new RawClient(url, 1_000_000).trickling()) {
      assertThat(client.status()).isEqualTo(408);
      client.awaitClose();
    }
  }

  /** A servlet's read blocks, so there silence meets the container's own time-out. */
  @ParameterizedTest
  @EnumSource(names = {"SERVE", "HANDLER", "VERTX"})
  void aBodyThatFallsSilentGets408(Kind kind) throws Exception {
    try (RawClient client =
        new RawClient(servers.serve(kind, GREETER.withRequestTimeout(SHORT)), 99)) {
      client.send("{");
      assertThat(client.status()).isEqualTo(408);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aRefusedClientThatGoesOnSendingIsDroppedAfterOneStallTimeout(Kind kind) throws Exception {
    URI url =
        servers.serve(
            kind,
            GREETER.withAuthenticator(request -> null).withStallTimeout(Duration.ofSeconds(1)));

    try (RawClient client = new RawClient(url, 1_000_000).trickling()) {
      assertThat(client.status()).isEqualTo(401);
      client.awaitClose();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aClientThatSendsAllBeforeItReadsSeesItsRefusal(Kind kind) throws Exception {
    String large = BODY + " ".repeat(20_000_000);
    URI locked = servers.serve(kind, GREETER.withAuthenticator(request -> null));
    URI small = servers.serve(kind, GREETER.withRequestMemory(1_000_000));

    try (RawClient stranger = RawClient.posting(locked, large);
        RawClient wordy = RawClient.posting(small, large)) {
      assertThat(stranger.status()).isEqualTo(401);
      assertThat(wordy.status()).isEqualTo(413);
    }
  }

  @ParameterizedTest
  @EnumSource
  void largeRequestsAndEventsArriveWhole(Kind kind) throws Exception {
    String text = "Grüß dich 👋 ".repeat(300_000);
    Agent echo = run -> run.text(run.input().threadId().value());
    URI url = servers.serve(kind, AgentEndpoint.of(echo));

    assertThat(readAll(AgentClient.of(url).open(INPUT.withThreadId(text))))
        .filteredOn(TextMessageContentEvent.class::isInstance)
        .map(event -> ((TextMessageContentEvent) event).delta().equals(text))
        .containsExactly(true);
  }

  @ParameterizedTest
  @EnumSource(names = "BLOCKING_SERVLET", mode = EnumSource.Mode.EXCLUDE)
  void aReaderThatStopsHoldsTheAgentBackAndIsThenDropped(Kind kind) throws Exception {
    AtomicInteger written = new AtomicInteger();
    CountDownLatch cancelled = new CountDownLatch(1);
    Agent endless =
        run -> {
          run.onCancel(cancelled::countDown);
          while (!run.isCancelled()) {
            run.text("x".repeat(1_000_000));
            written.incrementAndGet();
          }
        };
    URI url =
        servers.serve(kind, AgentEndpoint.of(endless).withStallTimeout(Duration.ofSeconds(1)));

    try (RawClient client = RawClient.posting(url, BODY)) {
      await(cancelled);
      client.awaitClose();
    }
    assertThat(written).hasValueBetween(1, 50);
  }

  @ParameterizedTest
  @EnumSource
  void anErrorWithinAStreamIsACutAndNoCleanEnd(Kind kind) throws Exception {
    CountDownLatch begun = new CountDownLatch(1);
    Middleware failing =
        (event, next) -> {
          if (event instanceof TextMessageContentEvent) {
            throw new StackOverflowError();
          }
          next.accept(event);
        };
    Agent agent =
        run -> {
          begun.await();
          run.text("Hello");
        };
    AgentEndpoint relay =
        AgentEndpoint.relaying(input -> RunWriter.publish(input, agent))
            .withPipeline(Pipeline.standard().withMiddleware(() -> failing));

    EventStream events = AgentClient.of(servers.serve(kind, relay)).open(INPUT);
    begun.countDown();

    assertThat(failureOf(() -> readAll(events)).kind())
        .isSameAs(TransportException.Kind.CONNECTION_CUT);
    assertThat(logs.warnings()).contains("A request to an AG-UI endpoint failed");
  }

  @ParameterizedTest
  @EnumSource
  void aHostedRunIsFollowedAndCancelled(Kind kind) throws Exception {
    URI url = servers.serve(kind, AgentEndpoint.of(AgentHost.of(RunWriter::keepOpen)));
    AgentClient client = AgentClient.of(url);

    client.open(INPUT).close();
    EventStream followed = client.follow(INPUT.threadId(), INPUT.runId(), 0);
    client.cancel(INPUT.threadId(), INPUT.runId());
    List<Event> events = readAll(followed);

    assertThat(Pipeline.standard().replay(events).outcome()).isEqualTo(RunOutcome.CANCELLED);
    assertThat(
            send("GET", URI.create(url + "?threadId=t&runId=r"), "", "Last-Event-ID", "2")
                .statusCode())
        .isEqualTo(204);
  }

  @ParameterizedTest
  @EnumSource(names = {"SERVE", "ASYNC_SERVLET", "VERTX"})
  void silentStreamsHoldNoThreads(Kind kind) throws Exception {
    int streams = 15 * Servers.TOMCAT_THREADS;
    BlockingQueue<RunWriter> open = new LinkedBlockingQueue<>();
    Agent silent =
        run -> {
          run.keepOpen();
          open.add(run);
        };
    URI url = servers.serve(kind, AgentEndpoint.of(silent));
    int before = ManagementFactory.getThreadMXBean().getThreadCount();

    List<RawClient> clients = new ArrayList<>();
    for (int i = 0; i < streams; i++) {
      clients.add(RawClient.posting(url, BODY));
      clients.get(i).readUntil("RUN_STARTED");
    }
    assertThat(ManagementFactory.getThreadMXBean().getThreadCount() - before)
        .isLessThan(streams / 3);

    for (int i = 0; i < streams; i++) {
      open.take().finish();
    }
    for (RawClient client : clients) {
      try (client) {
        client.readUntil("RUN_FINISHED");
      }
    }
  }

  @Test
  void readersThatHaveStoppedHoldUpNobodyElse() throws Exception {
    int stalled = 4 * Runtime.getRuntime().availableProcessors() + 8;
    String bulk = "x".repeat(8_000_000);
    Agent agent = run -> run.text(run.input().runId().value().equals("r") ? bulk : "Hello");
    URI url = servers.serve(AgentEndpoint.of(agent).withStallTimeout(Duration.ofHours(1)));

    List<RawClient> clients = new ArrayList<>();
    for (int i = 0; i < Math.min(stalled, 24); i++) {
      clients.add(RawClient.posting(url, BODY));
      clients.get(i).readUntil("TEXT_MESSAGE_START");
    }

    assertThat(AgentClient.of(url).run(INPUT.withRunId("small")).outcome())
        .isEqualTo(RunOutcome.SUCCESS);
    for (RawClient client : clients) {
      client.close();
    }
  }

  @Test
  void theJdksServerForgetsClientsThatHungUp() throws Exception {
    int streams = 50;
    CountDownLatch cancelled = new CountDownLatch(streams);
    Agent silent =
        run -> {
          run.onCancel(cancelled::countDown);
          run.keepOpen();
        };
    URI url = servers.serve(AgentEndpoint.of(silent).withKeepAlive(Duration.ofMillis(20)));
    long before = liveConnections();

    List<RawClient> clients = new ArrayList<>();
    for (int i = 0; i < streams; i++) {
      clients.add(RawClient.posting(url, BODY));
      clients.get(i).readUntil(": keep");
    }
    assertThat(liveConnections()).isGreaterThanOrEqualTo(streams);
    for (RawClient client : clients) {
      client.close();
    }
    await(cancelled);

    long deadline = System.nanoTime() + SECONDS.toNanos(20);
    while (liveConnections() > before + streams / 5) {
      assertThat(System.nanoTime() - deadline).as("connections were left behind").isNegative();
    }
  }

  private static long liveConnections() throws Exception {
    Object histogram =
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "gcClassHistogram",
                new Object[] {new String[0]},
                new String[] {String[].class.getName()});
    return histogram
        .toString()
        .lines()
        .filter(line -> line.contains(" sun.net.httpserver.HttpConnection "))
        .mapToLong(line -> Long.parseLong(line.strip().split("\\s+", 3)[1]))
        .sum();
  }

  @Test
  void aTransportGivesThePrincipalAndTellsOfAHangUpWithNoWrite() throws Exception {
    CountDownLatch cancelled = new CountDownLatch(1);
    AgentEndpoint endpoint =
        AgentEndpoint.perPrincipal(
                name ->
                    run -> {
                      run.onCancel(cancelled::countDown);
                      run.text("Hello " + name);
                      run.keepOpen();
                    })
            .withKeepAlive(Duration.ofHours(1));
    AgentClient client = AgentClient.of(servers.serve(Kind.VERTX, endpoint));

    try (EventStream events = client.withHeader("X-User", "ann").open(INPUT)) {
      events.read();
      events.read();
      assertThat(((TextMessageContentEvent) events.read()).delta()).isEqualTo("Hello ann");
    }
    await(cancelled);
  }

  @Test
  void anAuthenticatorThatBlocksDoesNotHoldUpTheEventLoop() throws Exception {
    CountDownLatch entered = new CountDownLatch(1);
    CountDownLatch goOn = new CountDownLatch(1);
    AgentEndpoint.Authenticator slowAtFirst =
        request -> {
          if (request.header("X-User").isEmpty()) {
            entered.countDown();
            goOn.await();
          }
          return null;
        };
    URI url = servers.serve(Kind.VERTX, GREETER.withAuthenticator(slowAtFirst));

    try (RawClient waiting = RawClient.posting(url, BODY)) {
      await(entered);
      assertProblem(post(url, BODY, "X-User", "bob"), 401);
      goOn.countDown();
      assertThat(waiting.status()).isEqualTo(401);
    }
  }
}
