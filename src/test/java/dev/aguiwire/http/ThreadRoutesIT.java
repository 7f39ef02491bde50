package dev.aguiwire.http;

import static dev.aguiwire.http.Calls.BODY;
import static dev.aguiwire.http.Calls.INPUT;
import static dev.aguiwire.http.Calls.await;
import static dev.aguiwire.http.Calls.post;
import static dev.aguiwire.http.Calls.readAll;
import static dev.aguiwire.http.Calls.send;
import static dev.aguiwire.http.EndpointContract.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.event.Event;
import dev.aguiwire.host.AgentHost;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Stop and reload, on each server that an endpoint can be mounted in. */
@Timeout(120)
class ThreadRoutesIT {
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
  private final AgentEndpoint endpoint = AgentEndpoint.of(host).withKeepAlive(Duration.ofMillis(5));

  @AutoClose private final Servers servers = new Servers();

  @AfterEach
  void stopRuns() {
    host.shutdown(Duration.ZERO);
  }

  private static void startAndHangUp(URI url) {
    try (EventStream events = AgentClient.of(url).open(INPUT)) {
      for (int i = 0; i < 3; i++) {
        events.read();
      }
    }
  }

  private void assertReloadsAndStops(URI url) throws Exception {
    startAndHangUp(url);
    AgentClient reloading = AgentClient.of(URI.create(url + "/connect"));

    List<Event> events = new ArrayList<>();
    try (EventStream page = reloading.open(INPUT.withRunId("reload"))) {
      events.add(page.read());
      assertThat(send("DELETE", URI.create(url + "?threadId=t"), "").statusCode()).isEqualTo(202);
      events.addAll(readAll(page));
    }

    Transcript stopped = Pipeline.standard().replay(events);
    assertThat(stopped.outcome()).isEqualTo(RunOutcome.CANCELLED);
    assertThat(stopped.messages()).hasSize(2);
    assertThat(post(URI.create(url + "/connect"), BODY).body())
        .contains("MESSAGES_SNAPSHOT", "One");
    assertThat(send("GET", URI.create(url + "/capabilities"), "").body()).contains("resumable");
    assertProblem(post(URI.create(url + "/other"), BODY), 404);
    assertProblem(send("GET", URI.create(url + "/connect"), ""), 405);
    assertThat(runs).hasValue(1);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SERVE")
  void theRoutesAreBelowTheMount(Servers.Kind kind) throws Exception {
    assertReloadsAndStops(servers.serve(kind, endpoint.withThreadRoutes()));
  }

  @ParameterizedTest
  @CsvSource({
    "/shop, /agent/*, /, /shop/agent",
    "/shop, /api/*, /agent, /shop/api/agent",
    "/shop, /, /agent, /shop/agent",
    "'', /*, /agent, /agent"
  })
  void aServletFindsThemUnderAnyContextAndMapping(
      String context, String mapping, String below, String path) throws Exception {
    URI server = servers.tomcat(endpoint.withThreadRoutes(below), true, null, context, mapping);

    assertReloadsAndStops(server.resolve(path));
  }

  @Test
  void aServletMappedToOnePathStillRunsAndStops() throws Exception {
    URI url = servers.tomcat(endpoint.withThreadRoutes(), true, null, "", "/agent");
    startAndHangUp(url);

    assertThat(send("DELETE", URI.create(url + "?threadId=t"), "").statusCode()).isEqualTo(202);
    await(cancelled);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SERVE")
  void aHangUpCancelsTheRunAfterTheGrace(Servers.Kind kind) throws Exception {
    startAndHangUp(servers.serve(kind, endpoint.withCancelOnDisconnect(Duration.ofMillis(1))));

    await(cancelled);
  }
}
