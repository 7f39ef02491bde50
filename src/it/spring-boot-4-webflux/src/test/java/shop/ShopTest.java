package shop;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.boot.test.context.SpringBootTest.WebEnvironment.RANDOM_PORT;

import dev.aguiwire.conformance.Conformance;
import dev.aguiwire.http.AgentClient;
import dev.aguiwire.http.Conversation;
import dev.aguiwire.http.EventStream;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.run.Agent;
import dev.aguiwire.stream.RunOutcome;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;

/** The application's naming strategy must not reach the protocol's records, so one is set. */
@SpringBootTest(
    webEnvironment = RANDOM_PORT,
    properties = {
      "spring.jackson.property-naming-strategy=SNAKE_CASE",
      "logging.level.root=warn",
      "spring.main.banner-mode=off"
    })
class ShopTest {
  private static final String REQUEST =
      """
      {"threadId": "t", "runId": "r", "messages": [{"id": "m", "role": "user", "content": "Hi"}]}
      """;

  private static final CountDownLatch CANCELLED = new CountDownLatch(1);

  @LocalServerPort int port;

  @Test
  void theOfficialClientHoldsThreeTurnsWithNoWarning(@TempDir Path folder) throws Exception {
    Path output = folder.resolve("output.txt");
    Process node =
        new ProcessBuilder("node", "../../test/node/three-turns.mjs", url("/agent").toString())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(node.waitFor(60, SECONDS)).isTrue();
      assertThat(Files.readString(output).strip()).isEqualTo("3 turns, no warning");
    } finally {
      node.destroyForcibly();
    }
  }

  @Test
  void theStreamConformsAndIsFramedOnce() throws Exception {
    HttpResponse<String> response = post(REQUEST);

    assertThat(response.headers().firstValue("Content-Type").orElseThrow())
        .startsWith("text/event-stream");
    assertThat(response.body().lines().filter(line -> !line.isEmpty()))
        .hasSize(8)
        .allMatch(line -> line.matches("data: ?\\{\"type\":.*"));
    Conformance.assertConforms(response.body());
  }

  @Test
  void aSecondTurnGetsAMessageOfItsOwn() {
    Conversation conversation = AgentClient.of(url("/agent")).conversation();
    conversation.send("Hi");

    assertThat(conversation.send("Hi again").outcome()).isEqualTo(RunOutcome.SUCCESS);
    assertThat(conversation.transcript().messages()).hasSize(4);
  }

  @Test
  void aRequestAsLargeAsAPhotoIsAccepted() throws Exception {
    assertThat(post(REQUEST.replace("Hi", "x".repeat(3_000_000))).body()).contains("RUN_FINISHED");
  }

  @Test
  void aClientThatLeavesCancelsItsRun() throws InterruptedException {
    try (EventStream events =
        AgentClient.of(url("/agent")).open(RunAgentInput.of("t", "endless", List.of()))) {
      events.read();
      events.read();
    }

    assertThat(CANCELLED.await(30, SECONDS)).isTrue();
  }

  @TestConfiguration
  static class WithEndlessRun {
    @Bean
    @Primary
    Agent endlessOrShop(ShopAgent shop) {
      return run -> {
        if (!run.input().runId().value().equals("endless")) {
          shop.run(run);
          return;
        }
        run.onCancel(CANCELLED::countDown);
        run.text(".");
        run.keepOpen();
      };
    }
  }

  @Test
  void aMalformedRequestStartsNoRun() throws Exception {
    assertThat(post(REQUEST.replace("threadId", "thread_id")).statusCode()).isEqualTo(400);
  }

  private HttpResponse<String> post(String body) throws Exception {
    return send(
        HttpRequest.newBuilder(url("/agent"))
            .header("Content-Type", "application/json")
            .header("Accept", "text/event-stream")
            .POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  private URI url(String path) {
    return URI.create("http://127.0.0.1:" + port + path);
  }
}
