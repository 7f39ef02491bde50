package dev.aguiwire.http;

import static dev.aguiwire.http.Calls.BODY;
import static dev.aguiwire.http.Calls.HTTP;
import static dev.aguiwire.http.Calls.post;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.run.Agent;
import dev.aguiwire.testing.Programs;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Default settings in a heap of 256 MB, in a JVM that exits if it ever runs out. */
@Timeout(180)
class RequestMemoryIT {
  private static Process server;
  private static URI url;

  static final class Server {
    private Server() {}

    public static void main(String[] arguments) throws IOException {
      Agent agent = run -> run.text(run.history().size() + " messages");
      try (AgentServer serving = AgentEndpoint.of(agent).serve(0)) {
        System.out.println(serving.uri());
        var unused = System.in.read();
      }
    }
  }

  @BeforeAll
  static void start() throws IOException {
    String classes = System.getProperty("java.class.path");
    server =
        Programs.java(
                "-Xmx256m", "-XX:+ExitOnOutOfMemoryError", "-cp", classes, Server.class.getName())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    url = URI.create(server.inputReader(UTF_8).readLine());
  }

  @AfterEach
  void smallRequestsAreStillServed() throws Exception {
    assertThat(post(url, BODY).body()).contains("RUN_FINISHED");
  }

  @AfterAll
  static void stop() {
    server.destroyForcibly();
  }

  private static String withState(String json) {
    return "{\"state\":" + json + "," + BODY.substring(1);
  }

  private static byte[] text(int length) {
    return BODY.replace("Hi", "x".repeat(length)).getBytes(UTF_8);
  }

  private static CompletableFuture<Integer> status(byte[] body) {
    return HTTP.sendAsync(
            HttpRequest.newBuilder(url).POST(HttpRequest.BodyPublishers.ofByteArray(body)).build(),
            HttpResponse.BodyHandlers.discarding())
        .thenApply(HttpResponse::statusCode);
  }

  private List<Integer> statusesOf(int copies, byte[] body) throws Exception {
    var pending = Stream.generate(() -> status(body)).limit(copies).toList();
    smallRequestsAreStillServed();
    return pending.stream().map(CompletableFuture::join).toList();
  }

  @Test
  void twentyMegabytesOfTextAreServedAndFortyRefused() {
    assertThat(status(text(20_000_000)).join()).isEqualTo(200);
    assertThat(status(text(40_000_000)).join()).isEqualTo(413);
  }

  @Test
  void sixtyLargeRequestsAtOnceAllGetAnAnswer() throws Exception {
    assertThat(statusesOf(60, text(5_000_000))).isSubsetOf(200, 503).contains(200);
  }

  @Test
  void requestsOfTinyArraysAreRefused() throws Exception {
    byte[] body = withState("[" + "[0],".repeat(1_000_000) + "0]").getBytes(UTF_8);

    assertThat(statusesOf(8, body)).isSubsetOf(413, 503);
    assertThat(status(body).join()).isEqualTo(413);
  }

  private static String items(int count, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(joining(","));
  }

  private static Arguments shape(String name, int tooMany, IntFunction<String> body) {
    return Arguments.of(name, tooMany, body);
  }

  static Stream<Arguments> shapes() {
    String message = "{\"id\":\"%d\",\"role\":\"user\",\"content\":\"a\"}";
    return Stream.of(
        shape("wide text", 18_000_000, n -> BODY.replace("Hi", "x".repeat(n) + "€")),
        shape("decimals", 4_000_000, n -> withState("[" + "0.1,".repeat(n) + "0]")),
        shape("strings", 1_600_000, n -> withState("[" + "\"a\",".repeat(n) + "0]")),
        shape("arrays", 600_000, n -> withState("[" + "[[0]],".repeat(n) + "0]")),
        shape("members", 1_000_000, n -> withState("{" + items(n, i -> "\"" + i + "\":0") + "}")),
        shape(
            "unknown members",
            1_000_000,
            n -> "{" + items(n, i -> "\"" + i + "\":0") + "," + BODY.substring(1)),
        shape(
            "messages", 250_000, n -> BODY.replace("[", "[" + items(n, message::formatted) + ",")),
        shape("UTF-16", 800_000, n -> withState("[\"\u2200\"," + "[[0]],".repeat(n) + "0]")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("shapes")
  void whatIsJustWithinTheBudgetFitsTheHeap(String name, int tooMany, IntFunction<String> body) {
    IntFunction<Integer> statusFor =
        n -> status(body.apply(n).getBytes(name.equals("UTF-16") ? UTF_16LE : UTF_8)).join();
    assertThat(statusFor.apply(tooMany)).isEqualTo(413);

    int status = 413;
    for (int n = tooMany; status == 413; ) {
      n -= n / 5;
      status = statusFor.apply(n);
    }
    assertThat(status).isEqualTo(200);
  }
}
