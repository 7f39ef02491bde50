package starter;

import static io.opentelemetry.api.common.AttributeKey.stringKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.host.Toolbox;
import dev.aguiwire.http.AgentEndpoint;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.input.Tool;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.ChildAgent;
import dev.aguiwire.springboot.AgentClients;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.BeanFactory;

@Timeout(120)
class TelemetryTest {
  private static final RunAgentInput INPUT = RunAgentInput.of("thread-1", "run-1", List.of());

  /** Stands for any library that makes a span of its own work. */
  private static void work(BeanFactory beans, String name) {
    Observation.createNotStarted(name, beans.getBean(ObservationRegistry.class)).observe(() -> {});
  }

  /** Returns each span as the names from its trace's root down to it. */
  private static List<String> paths(App... apps) {
    Map<String, SpanData> byId =
        Stream.of(apps)
            .flatMap(app -> app.spans().stream())
            .collect(Collectors.toMap(SpanData::getSpanId, span -> span));
    return byId.values().stream().map(span -> path(span, byId)).toList();
  }

  private static String path(SpanData span, Map<String, SpanData> byId) {
    SpanData parent = byId.get(span.getParentSpanId());
    String name = span.getKind() == SpanKind.SERVER ? "http" : span.getName();
    return parent == null ? name : path(parent, byId) + " > " + name;
  }

  private static Map<String, String> attributes(App app, String name) {
    return app.spans().stream()
        .filter(span -> span.getName().equals(name))
        .findFirst()
        .orElseThrow()
        .getAttributes()
        .asMap()
        .entrySet()
        .stream()
        .collect(
            Collectors.toMap(
                entry -> entry.getKey().getKey(), entry -> entry.getValue().toString()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "memory"})
  void aRunIsOneTraceAcrossARelayAndARemoteChild(String host) {
    String hosted = "agui.host.type=" + host;
    try (App remote =
            App.start(
                beans -> beans.registerBean(Agent.class, () -> run -> work(beans, "read")),
                "agui.name=archive",
                hosted);
        App shop =
            App.start(
                beans -> beans.registerBean(Agent.class, () -> shop(beans, remote)),
                "spring.application.name=shop",
                hosted);
        App relay =
            App.start(
                beans ->
                    beans.registerBean(
                        AgentEndpoint.class,
                        () ->
                            AgentEndpoint.relaying(
                                beans.getBean(AgentClients.class).of(shop.url("/agent")))))) {
      relay.client().run(INPUT);

      String run = "http > http > invoke_agent shop";
      String tool = run + " > execute_tool search";
      String child = tool + " > invoke_agent researcher";
      await()
          .untilAsserted(
              () ->
                  assertThat(paths(relay, shop, remote))
                      .containsExactlyInAnyOrder(
                          "http",
                          "http > http",
                          run,
                          run + " > chat",
                          tool,
                          tool + " > query",
                          child,
                          child + " > http",
                          child + " > http > invoke_agent archive",
                          child + " > http > invoke_agent archive > read",
                          run + " > invoke_agent writer",
                          run + " > invoke_agent writer > draft"));
      assertThat(attributes(shop, "invoke_agent shop"))
          .isEqualTo(
              Map.of(
                  "gen_ai.operation.name",
                  "invoke_agent",
                  "gen_ai.agent.name",
                  "shop",
                  "gen_ai.conversation.id",
                  "thread-1",
                  "gen_ai.usage.input_tokens",
                  "100",
                  "gen_ai.usage.output_tokens",
                  "7",
                  "agui.run_id",
                  "run-1",
                  "agui.run.outcome",
                  "success"));
      assertThat(attributes(shop, "execute_tool search"))
          .containsEntry("gen_ai.tool.name", "search")
          .containsEntry("gen_ai.tool.call.id", "c1");
      MeterRegistry meters = shop.context().getBean(MeterRegistry.class);
      await()
          .untilAsserted(
              () -> {
                assertThat(meters.find("gen_ai.invoke_agent.duration").timers()).hasSize(3);
                assertThat(
                        meters
                            .find("gen_ai.execute_tool.duration")
                            .tag("gen_ai.tool.name", "search")
                            .timers())
                    .hasSize(1);
                assertThat(meters.find("http.server.requests").tag("uri", "/agent").timers())
                    .hasSize(1);
              });
    }
  }

  private static Agent shop(BeanFactory beans, App remote) {
    AgentClients clients = beans.getBean(AgentClients.class);
    ChildAgent researcher = ChildAgent.remote("researcher", clients.of(remote.url("/agent")));
    Toolbox tools =
        Toolbox.empty()
            .with(
                Tool.of("search", "Searches."),
                (run, call, arguments) -> {
                  work(beans, "query");
                  return MessageContent.of(
                      researcher.withParentToolCall(call).runOrThrow(run, "Find").output());
                });
    return run -> {
      work(beans, "chat");
      run.usage(TokenUsage.of().withInputTokens(100).withOutputTokens(7));
      tools.call(run, List.of(ToolCall.of("c1", FunctionCall.of("search", "{}"))));
      ChildAgent.local("writer", child -> work(beans, "draft")).runOrThrow(run, "Write");
    };
  }

  @Test
  void aFailureWithNoExceptionIsAnErrorUnderItsCode() {
    try (App app = App.serving(run -> run.fail("No tea.", "sold_out"))) {
      app.client().run(INPUT);

      assertThat(attributes(app, "invoke_agent agent")).containsEntry("error.type", "sold_out");
      assertThat(app.spans())
          .filteredOn(span -> span.getName().equals("invoke_agent agent"))
          .map(span -> span.getStatus().getStatusCode())
          .containsExactly(StatusCode.ERROR);
    }
  }

  @Test
  void aFailureHasTheOriginalExceptionThatTheClientDoesNotSee() {
    Agent failing =
        run -> {
          throw new IllegalStateException("out of tea");
        };
    try (App app = App.serving(failing, "logging.level.dev.aguiwire=off")) {
      assertThat(app.client().run(INPUT).lastRun().orElseThrow().error().message())
          .doesNotContain("tea");

      SpanData span =
          app.spans().stream()
              .filter(s -> s.getName().equals("invoke_agent agent"))
              .findFirst()
              .orElseThrow();
      assertThat(span.getStatus().getStatusCode()).isEqualTo(StatusCode.ERROR);
      assertThat(span.getAttributes().get(stringKey("error.type")))
          .isEqualTo("java.lang.IllegalStateException");
      assertThat(span.getEvents().toString()).contains("out of tea");
    }
  }
}
