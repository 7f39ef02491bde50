package dev.aguiwire.http;

import static dev.aguiwire.http.Calls.BODY;
import static dev.aguiwire.http.Calls.HELLO;
import static dev.aguiwire.http.Calls.INPUT;
import static dev.aguiwire.http.Calls.await;
import static dev.aguiwire.http.Calls.failureOf;
import static dev.aguiwire.http.Calls.post;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.net.httpserver.BasicAuthenticator;
import com.sun.net.httpserver.HttpServer;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.run.Agent;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgentServerTest extends EndpointContract {
  private final List<AgentServer> servers = new ArrayList<>();

  @Override
  URI serve(AgentEndpoint endpoint) throws IOException {
    servers.add(endpoint.serve(0));
    return servers.get(servers.size() - 1).uri();
  }

  @AfterEach
  void stop() {
    servers.forEach(AgentServer::close);
  }

  @Test
  void itListensOnLoopbackOnly() throws Exception {
    serve(AgentEndpoint.of(HELLO));

    assertThat(servers.get(0).address().getAddress().isLoopbackAddress()).isTrue();
  }

  @Test
  void aForeignNameForTheLoopbackAddressIsNotItsOwnOrigin() throws Exception {
    URI url = serve(AgentEndpoint.of(HELLO));

    assertProblem(
        post(url, BODY, "Origin", "http://site.example", "Sec-Fetch-Site", "same-origin"), 403);
  }

  @Test
  void whatIsNotAnOriginIsRefusedAtOnce() {
    for (String origin :
        List.of("localhost:5173", "http://localhost/app", "https://*.example", "null")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> AgentEndpoint.of(HELLO).withAllowedOrigins(origin));
    }
  }

  @Test
  void aReaderThatStopsHoldsUpOnlyAFewEventsAndIsThenDropped() throws Exception {
    AtomicInteger written = new AtomicInteger();
    CountDownLatch cancelled = new CountDownLatch(1);
    Agent endless =
        run -> {
          run.onCancel(cancelled::countDown);
          String text = "x".repeat(2_000_000);
          while (!run.isCancelled()) {
            run.text(text);
            written.incrementAndGet();
          }
        };
    URI url = serve(AgentEndpoint.of(endless).withStallTimeout(Duration.ofMillis(200)));

    try (EventStream unread = AgentClient.of(url).open(INPUT)) {
      await(cancelled);
    }

    // Eight in the endpoint, and what the sockets of both ends took.
    assertThat(written).hasValueLessThan(30);
  }

  @ParameterizedTest
  @ValueSource(strings = {"POST / HT", "POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{"})
  void aClientThatStopsInItsRequestIsDropped(String start) throws Exception {
    URI url = serve(AgentEndpoint.of(HELLO).withStallTimeout(Duration.ofMillis(40)));

    try (Socket socket = new Socket(url.getHost(), url.getPort())) {
      socket.setSoTimeout(20_000);
      socket.getOutputStream().write(start.getBytes(UTF_8));
      assertThat(socket.getInputStream().read()).isEqualTo(-1);
    }
  }

  @Test
  void aPostWithNoBodyIsToldSo() throws Exception {
    assertThat(assertProblem(Calls.post(serve(AgentEndpoint.of(HELLO)), ""), 400).toString())
        .contains("the request has no body");
  }

  @Test
  void closingTheServerCancelsItsRunsAndTheClientSeesACut() throws Exception {
    CountDownLatch cancelled = new CountDownLatch(1);
    Agent silent =
        run -> {
          run.onCancel(cancelled::countDown);
          run.custom("ready", JsonObject.EMPTY);
          run.keepOpen();
        };

    try (EventStream events = AgentClient.of(serve(AgentEndpoint.of(silent))).open(INPUT)) {
      events.read();
      events.read();
      servers.get(0).close();
      assertThat(failureOf(events::read).kind()).isSameAs(TransportException.Kind.CONNECTION_CUT);
    }
    await(cancelled);
  }

  @Test
  void theHandlerWorksOnAnotherServerAndTakesItsPrincipal() throws Exception {
    HttpServer own =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    own.createContext("/agent", AgentEndpoint.perPrincipal(name -> run -> run.text(name)).handler())
        .setAuthenticator(
            new BasicAuthenticator("shop") {
              @Override
              public boolean checkCredentials(String user, String password) {
                return true;
              }
            });
    own.start();
    try {
      URI url = URI.create("http://127.0.0.1:" + own.getAddress().getPort() + "/agent");
      assertThat(post(url, BODY, "Authorization", "Basic YW5uOng=").body()).contains("shop:ann");
    } finally {
      own.stop(0);
    }
  }
}
