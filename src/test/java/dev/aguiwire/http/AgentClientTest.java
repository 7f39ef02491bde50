package dev.aguiwire.http;

import static dev.aguiwire.http.Calls.INPUT;
import static dev.aguiwire.http.Calls.await;
import static dev.aguiwire.http.Calls.failureOf;
import static dev.aguiwire.http.Calls.readAll;
import static dev.aguiwire.http.RawServer.FINISHED;
import static dev.aguiwire.http.RawServer.HELLO;
import static dev.aguiwire.http.RawServer.STARTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.ShapeException;
import dev.aguiwire.event.Event;
import dev.aguiwire.http.TransportException.Kind;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.Authenticator;
import java.net.InetAddress;
import java.net.PasswordAuthentication;
import java.net.ServerSocket;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class AgentClientTest {
  private static final String TOKEN = "s3cr3t-t0ken";

  @Test
  void theRequestIsOnePostOfThePreparedInputWithTheGivenHeaders() throws Exception {
    try (RawServer server = RawServer.streaming(STARTED + HELLO + FINISHED)) {
      AtomicInteger asked = new AtomicInteger();
      AgentClient client =
          AgentClient.of(server.uri())
              .withHeader("x-team", "old")
              .withHeader("X-Team", "blue")
              .withHeader("X-Nonce", () -> "n" + asked.incrementAndGet());

      assertThat(client.run(INPUT).outcome()).isEqualTo(RunOutcome.SUCCESS);
      assertThat(readAll(client.open(INPUT))).hasSize(5);

      assertThat(server.requests()).hasSize(2);
      assertThat(server.requests().get(0).head().toLowerCase(Locale.ROOT))
          .startsWith("post /agent http/1.1")
          .contains(
              "accept: text/event-stream\r\n",
              "content-type: application/json",
              "x-team: blue",
              "x-nonce: n1")
          .doesNotContain("upgrade", "old");
      assertThat(server.requests().get(0).body()).contains("\"protocolVersion\":\"1.0\"");
      assertThat(server.requests().get(1).head()).contains("n2");
    }
  }

  @Test
  void anErrorStatusComesWithItsProblemDocumentAndIsNotRepeated() throws Exception {
    String problem = "{\"detail\":\"too long\",\"pointer\":\"/messages\"}";
    try (RawServer server =
        new RawServer(
            peer -> peer.respond(503, "application/problem+json", problem, "Retry-After: 0"))) {
      TransportException failure =
          failureOf(() -> AgentClient.of(server.uri()).withRejoin().run(INPUT));

      assertThat(failure.kind()).isSameAs(Kind.ERROR_STATUS);
      assertThat(failure.status()).hasValue(503);
      assertThat(failure.problem()).contains((JsonObject) JsonValue.parse(problem));
      assertThat(failure.transcript()).isEmpty();
      assertThat(failure)
          .hasMessage(server.uri() + " answered with status 503: too long (at /messages)");
      assertThat(server.requests()).hasSize(1);
    }
  }

  @Test
  void aWrongContentTypeIsNamedWithHarmlessText() throws Exception {
    try (RawServer server =
        new RawServer(peer -> peer.respond(200, "text/html", "<p>Log in\u001b[2J\n"))) {
      TransportException failure = failureOf(() -> AgentClient.of(server.uri()).open(INPUT));

      assertThat(failure.kind()).isSameAs(Kind.WRONG_CONTENT_TYPE);
      assertThat(failure.getMessage())
          .contains("text/html", "Log in")
          .doesNotContain("\u001b", "\n");
    }
  }

  @Test
  void aCutConnectionKeepsEveryEventThatArrived() throws Exception {
    try (RawServer server = RawServer.cuttingAfter(STARTED + HELLO + "data: {\"ty")) {
      AgentClient client = AgentClient.of(server.uri());
      // The bytes and the cut race through the JDK's client.
      for (int i = 0; i < 25; i++) {
        TransportException failure = failureOf(() -> client.run(INPUT));

        assertThat(failure.kind()).isSameAs(Kind.CONNECTION_CUT);
        Transcript kept = failure.transcript().orElseThrow();
        assertThat(kept.outcome()).isEqualTo(RunOutcome.TRUNCATED);
        assertThat(kept.messages()).contains(AssistantMessage.of("a").withContent("Hello"));
      }
      assertThat(server.requests()).hasSize(25);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "data: {\"ty"})
  void anAnswerThatEndsCleanlyWithinARunIsNoSuccess(String tail) throws Exception {
    try (RawServer server = RawServer.streaming(STARTED + HELLO + tail)) {
      AgentClient client = AgentClient.of(server.uri());
      List<Event> events = new ArrayList<>();

      assertThat(client.run(INPUT).outcome()).isEqualTo(RunOutcome.TRUNCATED);
      assertThat(failureOf(() -> client.open(INPUT).forEach(events::add)).kind())
          .isSameAs(Kind.TRUNCATED);
      assertThat(events).hasSize(4);
    }
  }

  @Test
  void aStreamThatBreaksTheRulesIsRejected() throws Exception {
    try (RawServer server =
        RawServer.streaming(STARTED + "data: {\"type\":\"STEP_STARTED\"}\n\n")) {
      AgentClient client = AgentClient.of(server.uri());

      assertThat(client.run(INPUT).outcome()).isEqualTo(RunOutcome.REJECTED);
      assertThatThrownBy(() -> readAll(client.open(INPUT))).isInstanceOf(ShapeException.class);
    }
  }

  @Test
  void aPortWithNoServerIsUnreachable() throws Exception {
    AgentClient client = AgentClient.of(RawServer.closedUri());

    assertThat(failureOf(() -> client.run(INPUT)).kind()).isSameAs(Kind.UNREACHABLE);
  }

  @Test
  void callsThatOccupyTheWholeCommonPoolStillEnd() throws Exception {
    AgentClient client = AgentClient.of(RawServer.closedUri());
    int workers = ForkJoinPool.getCommonPoolParallelism();
    CountDownLatch ended = new CountDownLatch(workers);

    for (int i = 0; i < workers; i++) {
      ForkJoinPool.commonPool()
          .execute(
              () -> {
                failureOf(() -> client.run(INPUT));
                ended.countDown();
              });
    }

    await(ended);
  }

  @Test
  void aServerThatNeverCompletesTheConnectionMeetsTheConnectTimeout() throws Exception {
    try (ServerSocket mute = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      // The TLS handshake is part of connecting, and this server never answers it.
      AgentClient client =
          AgentClient.of("https://127.0.0.1:" + mute.getLocalPort())
              .withConnectTimeout(Duration.ofMillis(50));

      TransportException failure = failureOf(() -> client.run(INPUT));

      assertThat(failure.kind()).isSameAs(Kind.UNREACHABLE);
      assertThat(failure).hasMessageContaining("connect time-out");
    }
  }

  @Test
  void aConnectionCutBeforeTheAnswerDoesNotRepeatThePost() throws Exception {
    try (RawServer server = new RawServer(peer -> {})) {
      assertThat(failureOf(() -> AgentClient.of(server.uri()).run(INPUT)).kind())
          .isSameAs(Kind.CONNECTION_CUT);
      assertThat(server.requests()).hasSize(1);
    }
  }

  @Test
  void anHttpClientThatAnswersChallengesCannotRepeatThePostEither() throws Exception {
    Authenticator passwords =
        new Authenticator() {
          @Override
          protected PasswordAuthentication getPasswordAuthentication() {
            return new PasswordAuthentication("ann", new char[] {'x'});
          }
        };
    HttpClient http = HttpClient.newBuilder().authenticator(passwords).build();
    try (RawServer server =
        new RawServer(
            peer -> peer.respond(401, "text/plain", "", "WWW-Authenticate: Basic realm=\"r\""))) {
      failureOf(() -> AgentClient.of(server.uri()).withHttpClient(http).run(INPUT));

      assertThat(server.requests()).filteredOn(peer -> !peer.body().isEmpty()).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void silenceMeetsTheIdleTimeoutAndDropsTheConnection(boolean afterTheHead) throws Exception {
    CountDownLatch dropped = new CountDownLatch(1);
    RawServer.Script silent =
        peer -> {
          if (afterTheHead) {
            peer.beginStream();
          }
          peer.awaitDisconnect();
          dropped.countDown();
        };
    try (RawServer server = new RawServer(silent)) {
      AgentClient client = AgentClient.of(server.uri()).withIdleTimeout(Duration.ofMillis(150));

      assertThat(failureOf(() -> client.run(INPUT)).kind()).isSameAs(Kind.IDLE_TIMEOUT);
      if (!server.requests().isEmpty()) {
        await(dropped);
      }
    }
  }

  @Test
  void closingAStreamOrInterruptingItsReaderCancelsTheCall() throws Exception {
    CountDownLatch dropped = new CountDownLatch(2);
    RawServer.Script endless =
        peer -> {
          peer.beginStream();
          peer.awaitDisconnect();
          dropped.countDown();
        };
    try (RawServer server = new RawServer(endless)) {
      EventStream closed = AgentClient.of(server.uri()).open(INPUT);
      var reader = CompletableFuture.supplyAsync(() -> failureOf(closed::read));
      closed.close();
      assertThat(reader.get().kind()).isSameAs(Kind.CANCELLED);

      EventStream interrupted = AgentClient.of(server.uri()).open(INPUT);
      Thread.currentThread().interrupt();
      assertThat(failureOf(interrupted::read).kind()).isSameAs(Kind.CANCELLED);
      assertThat(Thread.interrupted()).isTrue();
      await(dropped);
    }
  }

  @Test
  void aRedirectIsNotFollowedSoTheHeadersReachNoOtherHost() throws Exception {
    try (RawServer other = RawServer.streaming(STARTED + FINISHED);
        RawServer server =
            new RawServer(
                peer -> peer.respond(307, "text/plain", "", "Location: " + other.uri()))) {
      AgentClient client = AgentClient.of(server.uri()).withHeader("Authorization", TOKEN);

      assertThat(failureOf(() -> client.run(INPUT)))
          .hasMessageContainingAll("307", other.uri().toString());
      assertThat(other.requests()).isEmpty();
      HttpClient following =
          HttpClient.newBuilder().followRedirects(HttpClient.Redirect.NORMAL).build();
      assertThatIllegalArgumentException().isThrownBy(() -> client.withHttpClient(following));
    }
  }

  @Test
  void noFailureOrDescriptionShowsACredential() throws Exception {
    try (RawServer echo = new RawServer(peer -> peer.respond(401, "text/plain", peer.head()))) {
      AgentClient byHeader =
          AgentClient.of(echo.uri()).withHeader("Authorization", "Bearer " + TOKEN);
      AgentClient byQuery = AgentClient.of(echo.uri() + "?api_key=" + TOKEN);
      List<Runnable> failing =
          List.of(
              () -> byHeader.run(INPUT),
              () -> byQuery.run(INPUT),
              () -> byHeader.withHeader("Cookie", "a=1; sid=" + TOKEN).run(INPUT),
              () -> byHeader.withHeader("Authorization", TOKEN + "\r\nX: y"),
              () -> byHeader.withHeader("Authorization", () -> TOKEN + "\0y").run(INPUT),
              () -> byHeader.withHeader("Authorization: " + TOKEN, ""),
              () -> AgentClient.of("http://ann:" + TOKEN + "@127.0.0.1/"),
              () -> AgentClient.of("http://127.0.0.1/a b?key=" + TOKEN));

      for (Runnable call : failing) {
        StringWriter trace = new StringWriter();
        catchThrowableOfType(RuntimeException.class, call::run)
            .printStackTrace(new PrintWriter(trace));
        assertThat(trace.toString()).doesNotContain(TOKEN);
      }
      assertThat(byHeader + " " + byQuery).doesNotContain(TOKEN);
    }
  }

  @Test
  void anEventPastTheLimitIsRefused() throws Exception {
    try (RawServer server =
        RawServer.streaming(STARTED + HELLO.replace("Hello", "x".repeat(2000)))) {
      AgentClient client =
          AgentClient.of(server.uri()).withLimits(Limits.defaults().withMaxFrameBytes(1000));

      for (AgentClient each : List.of(client, client.withRejoin())) {
        assertThatThrownBy(() -> each.run(INPUT)).isInstanceOf(LimitExceededException.class);
        assertThatThrownBy(() -> readAll(each.open(INPUT)))
            .isInstanceOf(LimitExceededException.class);
      }
    }
  }
}
