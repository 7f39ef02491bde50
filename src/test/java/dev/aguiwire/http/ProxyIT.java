package dev.aguiwire.http;

import static dev.aguiwire.http.RawServer.STARTED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.cli.Agui;
import dev.aguiwire.cli.Listening;
import dev.aguiwire.testing.Programs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code agui proxy} between real front ends and their agents. */
@Timeout(180)
class ProxyIT {
  @TempDir Path folder;

  @Test
  void theOfficialClientHoldsThreeTurnsThroughItAndTheyAreSaved() throws Exception {
    try (AgentServer agent = AgentEndpoint.of(new ShopAgent()).serve(0);
        Listening proxy = new Listening("proxy", agent.uri(), "-o", folder)) {
      Programs.Result node = Programs.run(Programs.node("three-turns.mjs", proxy.uri().toString()));

      assertThat(node.successfulOutput().strip()).isEqualTo("3 turns, no warning");
      proxy.await("0001.sse: conforms: no findings");
      proxy.await("0002.sse: conforms: no findings");
      assertThat(proxy.await("0003.sse: conforms: no findings").lines()).hasSize(4);
    }
    assertThat(Agui.run("check", folder).out()).contains("3 of 3 recordings passed: no findings");
    assertThat(Agui.run("replay", folder.resolve("0003.sse")).out())
        .contains("I want one of these.", "Your order is placed.");
  }

  @Test
  void theOfficialClientsAbortReachesASilentAgent() throws Exception {
    CountDownLatch heard = new CountDownLatch(1);
    try (RawServer agent =
            new RawServer(
                peer -> {
                  peer.beginStream();
                  peer.chunk(STARTED);
                  peer.awaitDisconnect();
                  heard.countDown();
                });
        Listening proxy = new Listening("proxy", agent.uri(), "-o", folder)) {
      Process node = Programs.node("stop-run.mjs", proxy.uri().toString()).start();
      try {
        heard.await();

        assertThat(node.isAlive()).isTrue();
        proxy.await("the front end hung up");
        assertThat(folder.resolve("0001.sse.partial")).content(UTF_8).isEqualTo(STARTED);
      } finally {
        node.destroyForcibly();
      }
    }
  }

  @Test
  void aPageGetsThroughIfTheAgentOrTheProxyAllowsItAndItsHangUpCancelsTheRun() throws Exception {
    CountDownLatch cancelled = new CountDownLatch(2);
    AgentEndpoint waiting =
        AgentEndpoint.of(
                run -> {
                  CountDownLatch gone = new CountDownLatch(1);
                  run.onCancel(
                      () -> {
                        cancelled.countDown();
                        gone.countDown();
                      });
                  gone.await();
                })
            .withKeepAlive(Duration.ofMillis(100));
    try (RawServer site = new RawServer(peer -> peer.respond(200, "text/html", "<p>Shop"))) {
      String origin = "http://" + site.uri().getAuthority();
      try (AgentServer open = waiting.withAllowedOrigins(origin).serve(0);
          AgentServer closed = waiting.serve(0);
          Listening byAgent = new Listening("proxy", open.uri(), "-o", folder);
          Listening byProxy =
              new Listening("proxy", closed.uri(), "-o", folder, "--allow-origin", origin);
          Listening byNobody = new Listening("proxy", closed.uri(), "-o", folder)) {
        Programs.Result page =
            Programs.run(
                Programs.node(
                    "call-from-page.mjs",
                    origin,
                    "{\"threadId\":\"t\",\"runId\":\"r\",\"messages\":[]}",
                    byAgent.uri().toString(),
                    byProxy.uri().toString(),
                    byNobody.uri().toString()));

        assertThat(page.successfulOutput().lines())
            .containsExactly("RUN_STARTED", "RUN_STARTED", "blocked");
        cancelled.await();
        byAgent.await("hung up; saved what had arrived as " + folder.resolve("0001.sse.partial"));
        byProxy.await("hung up; saved what had arrived as " + folder.resolve("0002.sse.partial"));
        byNobody.await("give --allow-origin " + origin);
      }
    }
  }
}
