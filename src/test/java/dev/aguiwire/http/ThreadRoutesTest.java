package dev.aguiwire.http;

import static dev.aguiwire.http.Calls.BODY;
import static dev.aguiwire.http.Calls.HELLO;
import static dev.aguiwire.http.Calls.INPUT;
import static dev.aguiwire.http.Calls.await;
import static dev.aguiwire.http.Calls.header;
import static dev.aguiwire.http.Calls.post;
import static dev.aguiwire.http.Calls.readAll;
import static dev.aguiwire.http.Calls.send;
import static dev.aguiwire.http.EndpointContract.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.capability.AgentCapabilities;
import dev.aguiwire.capability.IdentityCapabilities;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.host.AgentHost;
import dev.aguiwire.run.RunOptions;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.testing.Logs;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Stop and reload, over HTTP. */
@Timeout(60)
class ThreadRoutesTest {
  private final AtomicInteger runs = new AtomicInteger();
  private final CountDownLatch cancelled = new CountDownLatch(1);
  private final AgentHost host =
      AgentHost.of(
          run -> {
            runs.incrementAndGet();
            run.onCancel(cancelled::countDown);
            run.text("One");
            new CountDownLatch(1).await();
          });

  @AutoClose private AgentServer server;

  @AfterEach
  void stopRuns() {
    host.shutdown(Duration.ZERO);
  }

  private URI serve(AgentEndpoint endpoint) throws IOException {
    server = endpoint.withKeepAlive(Duration.ofMillis(5)).serve(0);
    return server.uri();
  }

  private static EventStream untilText(AgentClient client) {
    EventStream events = client.open(INPUT);
    for (int i = 0; i < 3; i++) {
      events.read();
    }
    return events;
  }

  private static RunOutcome outcome(List<Event> events) {
    return Pipeline.standard().replay(events).outcome();
  }

  @Test
  void aHangUpCancelsTheRunAfterTheGrace() throws Exception {
    URI url = serve(AgentEndpoint.of(host).withCancelOnDisconnect(Duration.ofMillis(1)));
    untilText(AgentClient.of(url)).close();

    await(cancelled);
    assertThatThrownBy(() -> AgentEndpoint.of(HELLO).withCancelOnDisconnect(Duration.ZERO))
        .isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aReloadedPageFollowsTheRunUnderWayAndCancelsItByItsThread() throws Exception {
    URI url = serve(AgentEndpoint.of(host).withThreadRoutes());
    untilText(AgentClient.of(url)).close();

    List<Event> events = new ArrayList<>();
    List<String> ids = new ArrayList<>();
    try (EventStream page = AgentClient.of(url.resolve("/connect")).open(INPUT.withRunId("new"))) {
      for (int i = 0; i < 5; i++) {
        events.add(page.read());
        ids.add(page.lastEventId());
      }
      assertThat(send("DELETE", url.resolve("?threadId=t"), "").statusCode()).isEqualTo(202);
      events.addAll(readAll(page));
    }

    assertThat(((RunStartedEvent) events.get(0)).runId()).isEqualTo(INPUT.runId());
    assertThat(ids).containsExactly(null, null, "1", "2", "3");
    assertThat(Pipeline.standard().replay(events).messages()).hasSize(2);
    assertThat(outcome(events)).isEqualTo(RunOutcome.CANCELLED);
    assertThat(runs).hasValue(1);
  }

  @Test
  void otherPathsAndMethodsStartNoRun() throws Exception {
    URI url = serve(AgentEndpoint.of(host).withThreadRoutes("/api/agent/"));

    for (String path :
        List.of("/", "/connect", "/api/agent/other", "/api/agent/connect/x", "/api/agentconnect")) {
      assertProblem(post(url.resolve(path), BODY), 404);
    }
    assertProblem(send("GET", url.resolve("/api/agent/connect"), ""), 405);
    assertProblem(post(url.resolve("/api/agent/capabilities"), BODY), 405);
    assertProblem(post(url.resolve("/api/agent/connect"), BODY.replace("\"t\"", "\"\"")), 400);
    assertThat(post(url.resolve("/api/agent/connect"), BODY).body()).contains("RUN_FINISHED");
    assertThat(header(send("OPTIONS", url.resolve("/api/agent/capabilities"), ""), "Allow"))
        .isEqualTo("GET, OPTIONS");
    assertThat(runs).hasValue(0);
  }

  @Test
  void theRoutesAreAuthenticatedAndKeepToTheirPrincipal() throws Exception {
    URI url =
        serve(
            AgentEndpoint.of(host)
                .withThreadRoutes()
                .withAuthenticator(request -> request.header("X-User").orElse(null)));
    untilText(AgentClient.of(url).withHeader("X-User", "ann")).close();

    assertProblem(post(url.resolve("/connect"), BODY), 401);
    assertProblem(send("GET", url.resolve("/capabilities"), ""), 401);
    assertThat(post(url.resolve("/connect"), BODY, "X-User", "bob").body()).doesNotContain("One");
    send("DELETE", url.resolve("?threadId=t"), "", "X-User", "bob");
    assertThat(cancelled.getCount()).isOne();
  }

  @Test
  void withoutTheRoutesACancelStillNeedsItsRun() throws Exception {
    assertProblem(send("DELETE", serve(AgentEndpoint.of(host)).resolve("?threadId=t"), ""), 400);
  }

  @Test
  void anEndpointDeclaresItsTransportByDefault() throws Exception {
    URI url = serve(AgentEndpoint.of(host).withThreadRoutes());
    HttpResponse<String> declared = send("GET", url.resolve("/capabilities"), "");

    assertThat(header(declared, "Content-Type")).isEqualTo("application/json");
    assertThat(declared.body())
        .isEqualTo("{\"transport\":{\"streaming\":true,\"httpBinary\":false,\"resumable\":true}}");
  }

  @Test
  void anEndpointWithoutAHostDeclaresCapabilitiesAndHasNoThreadToConnectTo() throws Exception {
    var capabilities = AgentCapabilities.of().withIdentity(IdentityCapabilities.of().withName("a"));
    URI url = serve(AgentEndpoint.of(HELLO).withCapabilities(capabilities));

    assertThat(send("GET", url.resolve("/capabilities"), "").body())
        .isEqualTo(AgUiJson.tolerant().encode(capabilities));
    assertProblem(post(url.resolve("/connect"), BODY), 404);
    assertThat(post(url, BODY).body()).contains("Hello");
  }

  @Test
  void anUnansweredInterruptIsStatus400AndAShutDownHostIs503() throws Exception {
    AgentHost asking = AgentHost.of(run -> run.interrupt(Interrupt.of("sure", "confirmation")));
    URI url = serve(AgentEndpoint.of(asking));
    post(url, BODY);
    String next = BODY.replace("\"r\"", "\"r2\"");

    HttpResponse<String> refused = post(url, next);
    assertProblem(refused, 400);
    assertThat(refused.body()).contains("sure", "/resume");
    asking.shutdown(Duration.ZERO);
    try (Logs unused = Logs.of(AgentEndpoint.class)) {
      assertProblem(post(url, next), 503);
    }
  }

  @Test
  void aFullPoolThatHandsTheRunBackStillLetsItStream() throws Exception {
    var pool =
        new ThreadPoolExecutor(
            1,
            1,
            1,
            TimeUnit.MINUTES,
            new SynchronousQueue<>(),
            new ThreadPoolExecutor.CallerRunsPolicy());
    try {
      AgentHost pooled = host.withExecutor(pool);
      pooled.start("someone", INPUT).close();
      AgentClient client = AgentClient.of(serve(AgentEndpoint.of(pooled)));

      try (EventStream events = untilText(client)) {
        client.cancel(INPUT.threadId(), INPUT.runId());
        assertThat(readAll(events)).hasSize(2);
      }
    } finally {
      pool.shutdownNow();
    }
  }

  @Test
  void requestsAreAdmittedByTheVersionThatTheHostWrites() throws Exception {
    RunOptions later =
        RunOptions.defaults().withInputEcho(true).withProtocolVersion(ProtocolVersion.V1_1);
    URI url = serve(AgentEndpoint.of(AgentHost.of(HELLO).withRunOptions(later)));
    String body =
        BODY.replace(
            "\"role\"", "\"encryptedValue\":\"v\",\"encryptedValueType\":\"acme\",\"role\"");

    assertThat(post(url, body).body()).contains("acme");
  }
}
