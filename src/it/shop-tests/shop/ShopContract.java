package shop;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.boot.test.context.SpringBootTest.WebEnvironment.RANDOM_PORT;

import dev.aguiwire.conformance.Conformance;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

/**
 * What both Spring examples have to do, through their framework's own OpenAI client. The
 * application's naming strategy must not reach the protocol's records, so one is set.
 */
@SpringBootTest(
    webEnvironment = RANDOM_PORT,
    properties = {
      "spring.jackson.property-naming-strategy=SNAKE_CASE",
      "logging.level.root=off",
      "spring.main.banner-mode=off",
      "management.tracing.sampling.probability=1",
      "OPENAI_API_KEY=a-key-of-some-length-for-tests"
    })
abstract class ShopContract {
  private static final String REQUEST =
      """
      {"threadId": "t", "runId": "r", "messages": [{"id": "m", "role": "user", "content": "Hi"}]}
      """;

  private static String modelPort;

  @LocalServerPort int port;
  @TempDir Path folder;

  /** The application has to know its model's port before the model listens there. */
  @DynamicPropertySource
  static void chooseModelPort(DynamicPropertyRegistry properties) throws IOException {
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      modelPort = Integer.toString(free.getLocalPort());
    }
    properties.add("OPENAI_BASE_URL", () -> "http://127.0.0.1:" + modelPort + "/v1");
  }

  @Test
  void theKitFindsNoErrorAndNoWarning() throws Exception {
    Path report = folder.resolve("report.json");
    run(
        "../../../agui",
        "test",
        "endpoint",
        "--model-port",
        modelPort,
        "--approval-tool",
        "placeOrder",
        "--format",
        "json",
        "-o",
        report.toString(),
        url("/agent").toString());

    var scenarios =
        (JsonArray) JsonValue.parse(Files.readString(report)).find("/scenarios").orElseThrow();
    assertThat(scenarios.elements()).filteredOn(s -> s.find("/findings/0").isPresent()).isEmpty();
    assertThat(scenarios.elements())
        .filteredOn(s -> !s.find("/result").orElseThrow().equals(JsonString.of("passed")))
        .map(s -> ((JsonString) s.find("/id").orElseThrow()).value())
        .as("skipped, since they test what this agent never sends")
        .containsExactly(
            "state-with-nulls", "forwarded-props", "messages-snapshot", "capabilities-tools");
  }

  @Test
  void theOfficialClientHoldsThreeTurnsWithNoWarning() throws Exception {
    assertThat(converse()).isEqualTo("3 turns, no warning");
  }

  String converse() throws Exception {
    return run("node", "../../test/node/shop.mjs", url("/agent").toString(), modelPort);
  }

  @Test
  void aControllerOfTheApplicationsOwnBindsTheRecordsAndFramesThemOnce() throws Exception {
    HttpResponse<String> response = post(REQUEST);

    assertThat(response.body().lines().filter(line -> !line.isEmpty()))
        .hasSize(5)
        .allMatch(line -> line.matches("data: ?\\{\"type\":.*"));
    Conformance.assertConforms(response.body());
    assertThat(post(REQUEST.replace("threadId", "thread_id")).statusCode()).isEqualTo(400);
  }

  private String run(String... command) throws Exception {
    Path output = folder.resolve("output.txt");
    Process process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(process.waitFor(300, SECONDS)).isTrue();
      return Files.readString(output).strip();
    } finally {
      process.destroyForcibly();
    }
  }

  private HttpResponse<String> post(String body) throws Exception {
    return send(
        HttpRequest.newBuilder(url("/controller"))
            .header("Content-Type", "application/json")
            .header("Accept", "text/event-stream")
            .POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  URI url(String path) {
    return URI.create("http://127.0.0.1:" + port + path);
  }
}
