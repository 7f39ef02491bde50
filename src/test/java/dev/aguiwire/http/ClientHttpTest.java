package dev.aguiwire.http;

import static dev.aguiwire.http.Calls.INPUT;
import static dev.aguiwire.http.Calls.failureOf;
import static dev.aguiwire.http.Calls.readAll;
import static dev.aguiwire.http.RawServer.FINISHED;
import static dev.aguiwire.http.RawServer.HELLO;
import static dev.aguiwire.http.RawServer.STARTED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.host.AgentHost;
import dev.aguiwire.http.TransportException.Kind;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.RunOutcome;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Authenticator;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The client among compressors and proxies. */
@Timeout(60)
class ClientHttpTest {
  private static OutputStream begin(RawServer.Peer peer, int status, String coding)
      throws IOException {
    peer.write("HTTP/1.1 " + status + " X\r\nConnection: close\r\n");
    peer.write("Content-Type: text/event-stream\r\nContent-Encoding: " + coding + "\r\n\r\n");
    return peer.socket().getOutputStream();
  }

  private static void gzip(OutputStream out, String text) throws IOException {
    GZIPOutputStream member = new GZIPOutputStream(out);
    member.write(text.getBytes(UTF_8));
    member.finish();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "GZIP", "deflate"})
  void aCompressedAnswerIsReadAsItComes(String coding) throws Exception {
    CountDownLatch firstRead = new CountDownLatch(1);
    RawServer.Script compressing =
        peer -> {
          OutputStream raw = begin(peer, 200, coding);
          try (OutputStream out =
              coding.equals("deflate")
                  ? new DeflaterOutputStream(raw, true)
                  : new GZIPOutputStream(raw, true)) {
            out.write(STARTED.getBytes(UTF_8));
            out.flush();
            firstRead.await();
            out.write((HELLO + FINISHED).getBytes(UTF_8));
          }
        };
    try (RawServer server = new RawServer(compressing)) {
      EventStream events = AgentClient.of(server.uri()).open(INPUT);
      assertThat(events.read()).isInstanceOf(RunStartedEvent.class);
      firstRead.countDown();

      assertThat(readAll(events)).hasSize(4);
      assertThat(AgentClient.of(server.uri()).run(INPUT).outcome()).isEqualTo(RunOutcome.SUCCESS);
    }
  }

  @Test
  void gzipInSeveralMembersIsOneAnswer() throws Exception {
    CountDownLatch firstRead = new CountDownLatch(1);
    RawServer.Script members =
        peer -> {
          OutputStream out = begin(peer, 200, "gzip");
          gzip(out, STARTED);
          firstRead.await();
          gzip(out, FINISHED);
        };
    try (RawServer server = new RawServer(members)) {
      EventStream events = AgentClient.of(server.uri()).open(INPUT);
      events.read();
      firstRead.countDown();

      assertThat(readAll(events)).hasSize(1);
    }
  }

  @Test
  void aCompressedRefusalIsReadAndWhatCannotBeDecompressedIsNamed() throws Exception {
    try (RawServer refusing =
            new RawServer(peer -> gzip(begin(peer, 409, "gzip"), "{\"detail\":\"busy\"}"));
        RawServer brotli = new RawServer(peer -> begin(peer, 200, "br").write(11));
        RawServer lying =
            new RawServer(peer -> begin(peer, 200, "gzip").write(STARTED.getBytes(UTF_8)))) {
      assertThat(failureAt(refusing)).hasMessageEndingWith("409: busy");
      assertThat(failureAt(brotli)).hasMessageContainingAll("Content-Encoding", "br");
      assertThat(failureAt(lying)).hasMessageContaining("is not valid gzip");
    }
  }

  private static TransportException failureAt(RawServer server) {
    return failureOf(() -> AgentClient.of(server.uri()).run(INPUT));
  }

  private static RawServer proxy(int status) throws IOException {
    return new RawServer(
        peer -> peer.respond(status, "text/plain", "", "Proxy-Authenticate: Basic realm=\"p\""));
  }

  /** The proxy refuses, so nothing goes to the URL, which is the proxy's own. */
  private static TransportException failureBehind(
      RawServer proxy, String scheme, HttpClient.Builder http) {
    URI url = proxy.uri();
    http.proxy(ProxySelector.of(new InetSocketAddress(url.getHost(), url.getPort())));
    AgentClient client = AgentClient.of(scheme + "://" + url.getAuthority() + "/agent");
    return failureOf(() -> client.withHttpClient(http.build()).run(INPUT));
  }

  @ParameterizedTest
  @CsvSource({"http, 407", "https, 407", "https, 403"})
  void aProxysRefusalIsAnErrorStatus(String scheme, int status) throws Exception {
    try (RawServer proxy = proxy(status)) {
      TransportException failure = failureBehind(proxy, scheme, HttpClient.newBuilder());

      assertThat(failure.kind()).isSameAs(Kind.ERROR_STATUS);
      assertThat(failure.status()).hasValue(status);
      assertThat(failure).hasMessageStartingWith("the proxy for");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aChallengeThatAnAuthenticatorTakesUpIsNoCutConnection(boolean knowsPassword)
      throws Exception {
    Authenticator passwords =
        new Authenticator() {
          @Override
          protected PasswordAuthentication getPasswordAuthentication() {
            return knowsPassword ? new PasswordAuthentication("ann", new char[] {'x'}) : null;
          }
        };
    try (RawServer proxy = proxy(407)) {
      TransportException failure =
          failureBehind(proxy, "http", HttpClient.newBuilder().authenticator(passwords));

      assertThat(failure.kind()).isSameAs(Kind.ERROR_STATUS);
      assertThat(failure).hasMessageContainingAll("407", "Proxy-Authorization");
    }
  }

  @Test
  void anIdWithHalfASurrogatePairFollowsItsOwnRun() throws Exception {
    try (AgentServer server = AgentEndpoint.of(AgentHost.of(Calls.HELLO)).serve(0)) {
      AgentClient client = AgentClient.of(server.uri());
      for (String id : List.of("?", "\uFFFD", "\uD83D", "\uDC4B", "👋", "%ED%A0%BD")) {
        RunAgentInput input = INPUT.withRunId(id);
        var events = readAll(client.open(input));

        assertThat(readAll(client.follow(input.threadId(), input.runId(), 0))).isEqualTo(events);
      }
    }
  }

  @Test
  void openKeepsToThePipelinesLimits() throws Exception {
    Pipeline tight = Pipeline.standard().withLimits(Limits.defaults().withMaxFrameBytes(20));
    try (RawServer server = RawServer.streaming(STARTED + FINISHED)) {
      AgentClient client = AgentClient.of(server.uri()).withPipeline(tight);

      for (AgentClient each : List.of(client, client.withRejoin())) {
        assertThatThrownBy(() -> readAll(each.open(INPUT)))
            .isInstanceOf(LimitExceededException.class);
      }
      assertThat(readAll(client.withLimits(Limits.defaults()).open(INPUT))).hasSize(2);
    }
  }
}
