package dev.aguiwire.kit.endpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.cli.Agui;
import dev.aguiwire.host.AgentHost;
import dev.aguiwire.http.AgentEndpoint;
import dev.aguiwire.http.AgentServer;
import dev.aguiwire.http.internal.client.Connector;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.junit.EndpointTests;
import dev.aguiwire.kit.Scenario;
import dev.aguiwire.kit.ScenarioResult;
import dev.aguiwire.kit.model.ScriptedModel;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.testing.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;
import org.w3c.dom.Document;

/** The command's flags, reports and baseline, and the same scenarios as JUnit tests. */
class EndpointCommandIT {
  private static final String SOME = "first-run,missing-thread-id,model-history";

  @TempDir Path folder;

  /** A host fails {@code missing-thread-id}, and a plain endpoint does not. */
  private static AgentEndpoint host() {
    return AgentEndpoint.of(AgentHost.of(run -> run.text("Hi")));
  }

  private static AgentEndpoint plain() {
    return AgentEndpoint.of(run -> run.text("Hi"));
  }

  private static Agui test(AgentServer server, Object... flags) {
    return Agui.run(
        Stream.concat(Stream.of("test", "endpoint", server.uri()), Stream.of(flags)).toArray());
  }

  @Test
  void anAgentWithNoModelPassesAndTheRunsAreAnnouncedFirst() throws IOException {
    AtomicInteger runs = new AtomicInteger();
    try (AgentServer server =
        AgentEndpoint.of(run -> run.text("Run " + runs.incrementAndGet())).serve(0)) {
      Agui result = test(server);

      assertThat(result.status()).as("%s", result).isZero();
      String announced =
          result.err().lines().findFirst().orElseThrow().replaceAll(".* up to (\\d+) runs.*", "$1");
      assertThat(runs.get()).isBetween(25, Integer.parseInt(announced));
      assertThat(result.err()).contains("[1/" + EndpointScenarios.all().size() + "] first-run");
      assertThat(result.out())
          .containsPattern("skipped model-history +it needs the scripted model");
      assertThat(Path.of("docs", "testing-endpoints.md"))
          .content()
          .contains("up to " + announced + " runs");
    }
  }

  @Test
  void theJsonReportHasEachResultAndWhatAFailureNeeds() throws IOException {
    try (AgentServer server = host().serve(0)) {
      Agui result = test(server, "--only", SOME, "--format", "json");

      assertThat(result.status()).isEqualTo(1);
      List<JsonValue> scenarios = Json.list(result.json(), "/scenarios");
      assertThat(scenarios)
          .map(s -> Json.text(s, "/id") + " " + Json.text(s, "/result"))
          .containsExactly("first-run passed", "model-history skipped", "missing-thread-id failed");
      assertThat(Json.text(scenarios.get(1), "/reason")).contains("--model-port");
      assertThat(
              Stream.of("rule", "severity", "expected", "got")
                  .map(name -> Json.text(scenarios.get(2), "/findings/0/" + name)))
          .containsExactly(
              "input-malformed-refused",
              "error",
              "an HTTP error status",
              "status 200 and RUN_STARTED");
      assertThat(Json.text(scenarios.get(2), "/findings/0/mend"))
          .isEqualTo(Rule.INPUT_MALFORMED_REFUSED.mend());
    }
  }

  @Test
  void theCurlLineRepeatsTheExchangeAndNothingHoldsACredential() throws IOException {
    String secret = "Bearer s3cret-t0ken";
    AgentEndpoint guarded =
        AgentEndpoint.of(AgentHost.perPrincipal(name -> run -> run.text("Hi " + name)))
            .withAuthenticator(
                request -> request.header("Authorization").filter(secret::equals).orElse(null));
    try (AgentServer server = guarded.serve(0)) {
      Agui refused = test(server, "--only", "first-run");
      Agui result =
          test(
              server,
              "--only",
              "missing-thread-id",
              "--format=json",
              "--save",
              folder,
              "-H",
              "Authorization: " + secret);
      ProcessBuilder curl =
          new ProcessBuilder(
              "bash", "-c", Json.text(result.json(), "/scenarios/0/findings/0/reproduce"));
      curl.environment().put("HEADER_AUTHORIZATION", secret);

      assertThat(refused.status()).isEqualTo(2);
      assertThat(refused.err()).contains("status 401", "--header");
      assertThat(Programs.run(curl).successfulOutput()).contains("200 OK", "RUN_STARTED");
      assertThat(result.toString()).doesNotContain("s3cret");
      assertThat(folder.resolve("missing-thread-id.sse"))
          .content()
          .contains("Hi Bearer ***")
          .doesNotContain("s3cret");
      assertThat(folder.resolve("missing-thread-id.input.json"))
          .content()
          .doesNotContain("threadId");
    }
  }

  @Test
  void theJunitReportIsXmlWhateverTheEndpointSays() throws Exception {
    Path file = folder.resolve("report.xml");
    try (AgentServer server = AgentEndpoint.of(run -> run.fail("<b>&\"\u0001\u001b[2J")).serve(0)) {
      Agui result = test(server, "--only", "first-run,version-*", "--format=junit", "-o", file);
      Document xml = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file.toFile());

      assertThat(result.status()).isEqualTo(1);
      assertThat(xml.getElementsByTagName("testcase").getLength()).isEqualTo(5);
      assertThat(xml.getElementsByTagName("skipped").getLength()).isEqualTo(4);
      assertThat(xml.getElementsByTagName("failure").item(0).getTextContent())
          .contains("base-support-required", "<b>&\"\\u0001\\u001b[2J");
    }
  }

  @Test
  void aBaselineAcceptsWhatItListsAndFailsOnceThatPasses() throws IOException {
    Path baseline = folder.resolve("known.json");
    try (AgentServer failing = host().serve(0);
        AgentServer fixed = plain().serve(0)) {
      assertThat(test(failing, "--only", SOME, "--write-baseline", baseline).status()).isZero();
      assertThat(test(failing, "--only", "first-run", "--write-baseline", baseline).status())
          .isZero();
      assertThat(JsonValue.parse(Files.readString(baseline)))
          .isEqualTo(
              Json.object(
                  "{\"version\":1,\"scenarios\":{\"missing-thread-id\":[\"input-malformed-refused\"]}}"));

      Agui known = test(failing, "--only", SOME, "--baseline", baseline);
      Agui stale = test(fixed, "--only", SOME, "--baseline", baseline);
      Files.writeString(
          baseline,
          "\uFEFF{\"version\":1,\"scenarios\":{\"missing-thread-id\":[\"run-id-unique\"]}}\r\n");
      Agui another = test(failing, "--only", SOME, "--baseline", baseline);

      assertThat(known.status()).isZero();
      assertThat(known.out()).contains("1 passed, 0 failed, 1 known to fail, 1 skipped");
      assertThat(stale.status()).isEqualTo(1);
      assertThat(stale.out()).contains("error[baseline-is-current]", "input-malformed-refused");
      assertThat(another.status()).isEqualTo(1);
      assertThat(another.out()).contains("error[input-malformed-refused]");
    }
  }

  @Test
  void aMistakeInTheArgumentsStartsNoRun() throws IOException {
    Path notes = Files.writeString(folder.resolve("notes.txt"), "keep me");
    Path later = Files.writeString(folder.resolve("later.json"), "{\"version\":2}");
    Path other =
        Files.writeString(
            folder.resolve("other.json"), "{\"version\":1,\"scenarios\":{\"gone\":[]}}");
    AtomicInteger runs = new AtomicInteger();
    try (AgentServer server =
        AgentEndpoint.of(run -> run.text("Run " + runs.incrementAndGet())).serve(0)) {
      Map<List<Object>, String> mistakes =
          Map.of(
              List.of("--only", "secnd-turn"), "did you mean second-turn?",
              List.of("--skip", "*"), "no scenario is left",
              List.of("--approval-tool", "pay"), "needs --model-port",
              List.of("--model-port", server.uri().getPort()), "cannot listen on port",
              List.of("--write-baseline", notes), "cannot be read as a baseline",
              List.of("--baseline", later), "it has version 2",
              List.of("--baseline", other), "no scenario \"gone\"",
              List.of("-o", folder.resolve("no/report.txt")), "its folder does not exist");
      mistakes.forEach(
          (flags, message) -> {
            Agui result = test(server, flags.toArray());
            assertThat(result.status()).as("%s", result).isEqualTo(2);
            assertThat(result.err()).contains(message);
          });
    }
    assertThat(runs).hasValue(0);
    assertThat(notes).hasContent("keep me");
  }

  @Test
  void anEndpointThatGoesDownFailsOneScenarioAndTheRestAreSkipped() throws IOException {
    Endpoint endpoint;
    try (AgentServer server = plain().serve(0)) {
      endpoint =
          new Endpoint(server.uri(), Connector.standard(), Duration.ofSeconds(60), null, null);
      assertThat(Results.of(endpoint, "first-run").get(0).findings()).isEmpty();
    }
    List<ScenarioResult> results = Results.of(endpoint, "version-*");

    assertThat(Results.findings(results, Severity.ERROR))
        .anyMatch(found -> found.endsWith(" base-support-required"));
    assertThat(Results.skipped(results)).contains("version-absent", "version-other-major");
  }

  @Test
  void theModelPortServesTheAgentAndAFailureThereIsSaved() throws IOException {
    int port = freePort();
    try (FaultyEndpoint broken =
        new FaultyEndpoint(
            Fault.ASKS_WITH_SUCCESS, URI.create("http://127.0.0.1:" + port + "/v1"))) {
      Agui result =
          Agui.run(
              "test",
              "endpoint",
              "--model-port",
              port,
              "--approval-tool",
              "pay",
              "--only=model-history,approval-*",
              "--save",
              folder,
              broken.uri());

      assertThat(result.out())
          .contains(
              "error[asking-run-ends-in-interrupt]",
              folder.resolve("approval-asked.sse").toString(),
              "1 passed, 1 failed, 2 skipped");
      assertThat(folder.resolve("approval-asked.prompts.json")).content().contains("\"pay\"");
      assertThat(Json.list(Agui.run("check", "--format=json", folder).json(), "/recordings"))
          .isNotEmpty()
          .allMatch(recording -> Json.text(recording, "/source").endsWith(".sse"));
    }
  }

  @Test
  void aFailureThatTookTheScriptedModelIsSavedBesideItsCurlLine() throws IOException {
    int port = freePort();
    URI model = URI.create("http://127.0.0.1:" + port + "/v1");
    try (FaultyEndpoint broken = new FaultyEndpoint(Fault.ONE_MESSAGE_ID, model)) {
      Agui result =
          Agui.run(
              "test",
              "endpoint",
              "--model-port",
              port,
              "--only=second-turn",
              "--format=json",
              broken.uri());

      assertThat(Json.text(result.json(), "/scenarios/0/findings/0/reproduce")).startsWith("curl");
      Path saved = Path.of(Json.text(result.json(), "/scenarios/0/findings/0/saved"));
      // Moved, so that it is deleted with the test's folder.
      Path exchange = Files.move(saved.getParent(), folder.resolve("exchange"));
      assertThat(exchange.resolve("second-turn.sse")).content().contains("RUN_FINISHED");
    }
  }

  @Test
  void noUrlIsSentToAnAgentThatHasNotCalledTheModelOnLoopback() throws IOException {
    try (ScriptedModel model = ScriptedModel.start(0);
        AgentServer server = plain().serve(0)) {
      List<ScenarioResult> results =
          Results.of(Results.endpoint(server.uri(), model), "model-media-url", "model-file-handle");

      assertThat(model.isOnAgentsLoopback()).isFalse();
      assertThat(results)
          .hasSize(2)
          .allMatch(
              result -> result.skipReason().contains("did not put the message to " + model.uri()));
    }
  }

  @Test
  void junitGetsATestForEachScenario() throws Throwable {
    Path baseline =
        Files.writeString(
            folder.resolve("known.json"),
            "{\"version\":1,\"scenarios\":{\"missing-thread-id\":[\"input-malformed-refused\"]}}");
    try (AgentServer server = host().serve(0)) {
      EndpointTests all = EndpointTests.of(server.uri());
      List<DynamicTest> tests =
          all.withScenarios(SOME.split(",", -1)).stream().map(DynamicTest.class::cast).toList();
      DynamicTest known =
          (DynamicTest)
              all.withScenarios("missing-thread-id").withBaseline(baseline).stream()
                  .toList()
                  .get(0);

      assertThat(all.stream()).hasSameSizeAs(EndpointScenarios.all());
      tests.get(0).getExecutable().execute();
      assertThatThrownBy(tests.get(1).getExecutable()::execute)
          .isInstanceOf(TestAbortedException.class)
          .hasMessageContaining("scripted model");
      assertThatThrownBy(tests.get(2).getExecutable()::execute)
          .isInstanceOf(AssertionError.class)
          .hasMessageContainingAll("input-malformed-refused", "curl");
      assertThatThrownBy(known.getExecutable()::execute)
          .isInstanceOf(TestAbortedException.class)
          .hasMessageContaining("known failure");
    }
  }

  @Test
  void junitPlaysTheModelUntilItsStreamIsClosed() throws Throwable {
    int port = freePort();
    try (FaultyEndpoint right =
            new FaultyEndpoint(Fault.NONE, URI.create("http://127.0.0.1:" + port + "/v1"));
        Stream<DynamicNode> tests =
            EndpointTests.of(right.uri())
                .withModelPort(port)
                .withApprovalTool("pay")
                .withScenarios("approval-asked")
                .stream()) {
      ((DynamicTest) tests.toList().get(0)).getExecutable().execute();
      assertThat(right.questions).hasSize(1);
    }
    ScriptedModel.start(port).close();
  }

  @Test
  void theManualAndTheListNameEveryScenario() throws IOException {
    List<String> ids = EndpointScenarios.all().stream().map(Scenario::id).toList();
    String page = Files.readString(Path.of("docs", "testing-endpoints.md"));

    assertThat(ids).doesNotHaveDuplicates().allMatch(id -> page.contains("`" + id + "`"));
    assertThat(
            Agui.run("test", "endpoint", "--list")
                .out()
                .lines()
                .map(line -> line.replaceFirst(" .*", "")))
        .containsExactlyElementsOf(ids);
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
