package starter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.aguiwire.conformance.Conformance;
import dev.aguiwire.http.AgentClient;
import dev.aguiwire.http.EventStream;
import dev.aguiwire.http.TransportException;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.junit.EndpointTests;
import dev.aguiwire.run.Agent;
import dev.aguiwire.springboot.AgentEndpointCustomizer;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.util.ClassUtils;

@Timeout(120)
class EndpointTest {
  private static final Agent GREETER = run -> run.text("Hello, " + run.principal());
  private static final String REQUEST =
      """
      {"threadId": "t", "runId": "r", "messages": [{"id": "m", "role": "user", "content": "Hi"}]}
      """;

  @TestFactory
  Stream<DynamicNode> anAgentBeanIsServedWithNoSettingsAndPassesTheKit() {
    App app = App.serving(GREETER);
    return EndpointTests.of(app.url("/agent")).stream().onClose(app::close);
  }

  @Test
  void manyRunsAPhotoAndALongSilenceNeedNoSettings() throws Exception {
    var allRunning = new CountDownLatch(24);
    Agent waiting =
        run -> {
          allRunning.countDown();
          allRunning.await();
          Thread.sleep(1500);
          run.text("Done");
        };
    // The container's own time-out, made short, does not cut a stream.
    try (App app = App.serving(waiting, "spring.mvc.async.request-timeout=500ms")) {
      var threads = Executors.newCachedThreadPool();
      var replies =
          IntStream.range(0, 24)
              .mapToObj(
                  i ->
                      threads.submit(
                          () ->
                              app.client().conversation().send("x".repeat(i == 0 ? 3_000_000 : 1))))
              .toList();
      for (var reply : replies) {
        assertThat(reply.get().lastReply()).isEqualTo("Done");
      }
      threads.shutdown();
    }
  }

  @Test
  void propertiesSetThePathTheOriginsTheKeepAliveAndTheLimit() throws Exception {
    Agent slow =
        run -> {
          Thread.sleep(300);
          run.text("Hello");
        };
    try (App app =
        App.serving(
            slow,
            "agui.path=/api/chat",
            "agui.allowed-origins=http://localhost:5173",
            "agui.keep-alive=50ms",
            "agui.max-request-size=1KB")) {
      var page =
          HttpRequest.newBuilder(app.url("/api/chat")).header("Origin", "http://localhost:5173");

      var preflight =
          send(
              page.copy()
                  .method("OPTIONS", BodyPublishers.noBody())
                  .header("Access-Control-Request-Method", "POST"));
      var run = post(page.copy(), REQUEST);
      var stranger = post(page.copy().setHeader("Origin", "http://localhost:1"), REQUEST);
      var large = post(page.copy(), REQUEST.replace("Hi", "x".repeat(500_000)));

      assertThat(preflight.statusCode()).isEqualTo(204);
      assertThat(List.of(preflight, run))
          .allSatisfy(
              r ->
                  assertThat(r.headers().allValues("Access-Control-Allow-Origin"))
                      .containsExactly("http://localhost:5173"));
      assertThat(run.body()).contains("\n:");
      Conformance.assertConforms(run.body());
      assertThat(stranger.statusCode()).isEqualTo(403);
      assertThat(large.statusCode()).isEqualTo(413);
      assertThat(large.headers().firstValue("Content-Type"))
          .hasValueSatisfying(t -> assertThat(t).startsWith("application/problem+json"));
      assertThat(post(HttpRequest.newBuilder(app.url("/agent")), REQUEST).statusCode())
          .isEqualTo(404);
    }
  }

  @Test
  void behindStatelessSecurityTheUserIsThePrincipalAndTheStreamEndsWhole() {
    boolean mvc = ClassUtils.isPresent("jakarta.servlet.Servlet", null);
    Agent agent =
        run ->
            run.text(
                run.principal()
                    + (mvc
                        ? " " + SecurityContextHolder.getContext().getAuthentication().getName()
                        : ""));
    try (App app = App.serving(agent, "secured=/agent/**")) {
      assertThat(App.asAda(app.client()).conversation().send("Hi").lastReply())
          .isEqualTo(mvc ? "ada ada" : "ada");
      assertThatThrownBy(() -> app.client().conversation().send("Hi"))
          .isInstanceOf(TransportException.class)
          .hasMessageContaining("401");
    }
  }

  @Test
  void theSecurityRulesHoldUnderTheApplicationsBasePath() {
    try (App app =
        App.serving(
            GREETER,
            "secured=/agent/**",
            "spring.mvc.servlet.path=/api",
            "spring.webflux.base-path=/api")) {
      AgentClient client = AgentClient.of(app.url("/api/agent"));

      assertThat(App.asAda(client).conversation().send("Hi").lastReply()).isEqualTo("Hello, ada");
      assertThatThrownBy(() -> client.conversation().send("Hi")).hasMessageContaining("401");
      assertThatThrownBy(() -> app.client().conversation().send("Hi")).hasMessageContaining("404");
    }
  }

  @Test
  void theManagementPortDoesNotServeTheAgent() {
    try (App app =
        App.serving(GREETER, "management.server.port=0", "management.server.address=127.0.0.1")) {
      String port = app.context().getEnvironment().getProperty("local.management.port");

      assertThatThrownBy(
              () -> AgentClient.of("http://127.0.0.1:" + port + "/agent").conversation().send("Hi"))
          // On MVC the page for 404 cannot be rendered as a stream.
          .hasMessageMatching(".* status 40[46].*");
      assertThat(app.client().conversation().send("Hi").lastReply()).startsWith("Hello");
    }
  }

  @Test
  void emptyPropertiesAreUnsetAndTheStarterCanBeTurnedOff() {
    try (App app = App.serving(GREETER, "agui.host.type=", "agui.approval-key=")) {
      assertThat(app.client().conversation().send("Hi").lastReply()).startsWith("Hello");
    }
    try (App app = App.serving(GREETER, "agui.enabled=false")) {
      assertThatThrownBy(() -> app.client().conversation().send("Hi")).hasMessageContaining("404");
    }
  }

  @Test
  void aCustomizerChangesTheEndpoint() {
    AgentEndpointCustomizer byToken =
        endpoint -> endpoint.withAuthenticator(request -> request.header("X-User").orElse(null));
    try (App app =
        App.start(
            beans -> {
              beans.registerBean(Agent.class, () -> GREETER);
              beans.registerBean(AgentEndpointCustomizer.class, () -> byToken);
            })) {
      assertThat(app.client().withHeader("X-User", "grace").conversation().send("Hi").lastReply())
          .isEqualTo("Hello, grace");
    }
  }

  @Test
  void aClientThatDoesNotReadHoldsItsAgentBackAndOneThatLeavesCancelsIt() throws Exception {
    var written = new AtomicInteger();
    var cancelled = new CountDownLatch(1);
    Agent endless =
        run -> {
          run.onCancel(cancelled::countDown);
          while (written.incrementAndGet() < 10_000) {
            run.text("x".repeat(10_000));
          }
        };
    try (App app = App.serving(endless)) {
      try (EventStream events = app.client().open(RunAgentInput.of("t", "r", List.of()))) {
        events.read();
        var seen = new AtomicInteger();
        await()
            .pollInterval(Duration.ofMillis(500))
            .until(() -> written.get() == seen.getAndSet(written.get()));
        assertThat(written.get()).isLessThan(5_000);
      }
      assertThat(cancelled.await(30, SECONDS)).isTrue();
    }
  }

  @Test
  void anApplicationWithNoAgentStartsAndServesNone() throws Exception {
    try (App app = App.start(beans -> {})) {
      assertThat(post(HttpRequest.newBuilder(app.url("/agent")), REQUEST).statusCode())
          .isEqualTo(404);
    }
  }

  @Test
  void aBadPropertyStopsTheStartAndIsNamed() {
    String quiet = "logging.level.org.springframework=off";
    assertThatThrownBy(() -> App.serving(GREETER, quiet, "agui.path=agent/"))
        .hasStackTraceContaining("agui.path must be");
    assertThatThrownBy(() -> App.serving(GREETER, quiet, "agui.approval-key=c2hvcnQ="))
        .hasStackTraceContaining("agui.approval-key must be");
    assertThatThrownBy(() -> App.serving(GREETER, quiet, "agui.host.type=postgres"))
        .hasStackTraceContaining("needs a DataSource");
  }

  @Test
  void everyPropertyIsDescribedForIdes() throws Exception {
    String jar =
        AgentEndpointCustomizer.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    try (var zip = new ZipFile(jar);
        InputStream in =
            zip.getInputStream(zip.getEntry("META-INF/spring-configuration-metadata.json"))) {
      var properties =
          (JsonArray)
              JsonValue.parse(new String(in.readAllBytes(), UTF_8))
                  .find("/properties")
                  .orElseThrow();

      assertThat(properties.elements())
          .hasSize(13)
          .allMatch(property -> property.find("/description").isPresent());
    }
  }

  private static HttpResponse<String> post(HttpRequest.Builder request, String body)
      throws Exception {
    return send(
        request.header("Content-Type", "application/json").POST(BodyPublishers.ofString(body)));
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return HttpClient.newHttpClient()
        .send(
            request.version(HttpClient.Version.HTTP_1_1).build(),
            HttpResponse.BodyHandlers.ofString());
  }
}
