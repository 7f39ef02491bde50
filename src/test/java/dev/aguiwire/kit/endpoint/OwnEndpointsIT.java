package dev.aguiwire.kit.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.host.AgentHost;
import dev.aguiwire.host.Toolbox;
import dev.aguiwire.http.AgentEndpoint;
import dev.aguiwire.http.AgentServer;
import dev.aguiwire.input.Tool;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.kit.ScenarioResult;
import dev.aguiwire.kit.model.ScriptedModel;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunOptions;
import dev.aguiwire.stream.Severity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The library's endpoint and host, with an agent on the scripted model. */
class OwnEndpointsIT {
  private static final AgUiJson JSON = AgUiJson.tolerant();
  private static final Toolbox TOOLS =
      Toolbox.empty()
          .withApproval(
              JSON.decode(FaultyEndpoint.PAY, Tool.class),
              bill -> "Pay?",
              (run, call, bill) -> MessageContent.of("paid"));

  private static Agent agent(ChatClient model) {
    return run -> {
      List<ToolMessage> results = TOOLS.resume(run).orElse(null);
      if (results == null) {
        return;
      }
      List<JsonValue> history =
          Stream.concat(run.history().stream(), results.stream()).map(JSON::toJson).toList();
      ChatClient.Ending ending =
          model.complete(
              ChatClient.prompt(history, Json.list(JSON.toJson(run.input()), "/context")),
              TOOLS.list(run.input()).values().stream().map(JSON::toJson).toList(),
              delta -> {
                delta
                    .find("/reasoning_content")
                    .ifPresent(given -> run.reasoning(Json.text(given, "")));
                delta.find("/content").ifPresent(given -> run.text(Json.text(given, "")));
              });
      run.usage(JSON.decode(ChatClient.usage(ending.usage()), TokenUsage.class));
      if (!ending.calls().isEmpty()) {
        TOOLS.call(run, ending.calls());
      }
    };
  }

  private static List<ScenarioResult> test(
      Function<Agent, AgentEndpoint> serving, boolean streamed, String... only) throws IOException {
    try (ScriptedModel model = ScriptedModel.start(0);
        AgentServer server = serving.apply(agent(new ChatClient(model.uri(), streamed))).serve(0)) {
      return Results.of(Results.endpoint(server.uri(), model), only);
    }
  }

  @Test
  void aPlainEndpointFailsNothing() throws IOException {
    RunOptions options = RunOptions.defaults().withApprovalKey(new byte[32]).withInputEcho(true);
    List<ScenarioResult> results =
        test(
            agent ->
                AgentEndpoint.of(agent).withRunOptions(options).withProtobuf().withThreadRoutes(),
            true);

    String report = Results.report(results);
    assertThat(Results.findings(results, Severity.ERROR)).as(report).isEmpty();
    assertThat(Results.findings(results, Severity.WARNING))
        .as(report)
        .containsExactly("approval-repeated approval-used-once");
    assertThat(Results.skipped(results))
        .as(report)
        .containsExactly("messages-snapshot", "capabilities-tools");
  }

  @Test
  void aHostFailsOnlyOnItsListedDepartures() throws IOException {
    List<ScenarioResult> results = test(agent -> AgentEndpoint.of(AgentHost.of(agent)), true);

    String report = Results.report(results);
    Set<String> failures = Results.findings(results, Severity.ERROR);
    assertThat(failures)
        .as(report)
        .containsExactly(
            "missing-thread-id input-malformed-refused",
            "model-replaced-history input-messages-are-whole-history");
    String departures = Files.readString(Path.of("docs", "departures.md"));
    failures.forEach(failure -> assertThat(departures).contains(failure.split(" ", 2)));
    assertThat(Results.findings(results, Severity.WARNING))
        .as(report)
        .containsExactly("model-client-gone model-call-ends-with-client");
    assertThat(Results.skipped(results))
        .as(report)
        .noneMatch(id -> id.matches("(model|approval)-.*"));
  }

  @Test
  void aHostThatTakesTheWholeHistoryPassesOnAModelThatIsNotStreamed() throws IOException {
    List<ScenarioResult> results =
        test(
            agent -> AgentEndpoint.of(AgentHost.of(agent).withWholeHistory()),
            false,
            "model-*",
            "approval-*");

    String report = Results.report(results);
    assertThat(Results.findings(results, Severity.ERROR)).as(report).isEmpty();
    assertThat(Results.skipped(results))
        .as(report)
        .containsExactly("model-empty-delta", "model-client-gone");
  }
}
