package dev.aguiwire.cli;

import dev.aguiwire.http.internal.client.Urls;
import dev.aguiwire.kit.Scenario;
import dev.aguiwire.kit.endpoint.Endpoint;
import dev.aguiwire.kit.endpoint.EndpointScenarios;
import dev.aguiwire.kit.model.ScriptedModel;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code agui test endpoint}. */
@Command(
    name = "endpoint",
    description = "Drive an endpoint through the scenarios. Its agent runs several dozen times.",
    footer = {
      "%nExamples:",
      "  agui test endpoint http://localhost:8000/agent",
      "  agui test endpoint --model-port 4010 --approval-tool pay http://localhost:8000/agent",
      "  agui test endpoint --only 'version-*' -H @headers.txt https://example.com/agent",
      "%nExit status: 0 no scenario failed; 1 one did; 2 the kit could not run."
    })
final class TestEndpointCommand extends Subcommand {
  private static final int MAX_PORT = 65_535;

  @Parameters(
      arity = "0..1",
      paramLabel = "URL",
      description = "Where the agent takes its POST requests.")
  private @Nullable String url;

  @Option(
      names = "--model-port",
      paramLabel = "N",
      order = 1,
      description =
          "Play the agent's model: serve OpenAI's Chat Completions at http://127.0.0.1:N/v1.")
  private @Nullable Integer modelPort;

  @Option(
      names = "--approval-tool",
      paramLabel = "NAME",
      order = 2,
      description =
          "A tool of the agent's that needs approval. The kit has it called, and approves.")
  private @Nullable String approvalTool;

  @Mixin private KitOptions kit = new KitOptions();
  @Mixin private ConnectionOptions connection = new ConnectionOptions();

  @Override
  int run(Terminal terminal) throws IOException {
    List<Scenario<Endpoint>> all = EndpointScenarios.all();
    if (kit.listed(all, terminal)) {
      return ExitStatus.OK;
    }
    if (url == null) {
      throw new CommandException("give the endpoint's URL");
    }
    if (modelPort == null ? approvalTool != null : modelPort < 1 || modelPort > MAX_PORT) {
      throw new CommandException(
          modelPort == null
              ? "--approval-tool needs --model-port, since it is the model that calls the tool"
              : "expected a port from 1 to " + MAX_PORT + " for --model-port");
    }
    try (ScriptedModel model = modelPort == null ? null : ScriptedModel.start(modelPort)) {
      Endpoint endpoint = endpoint(url, model);
      List<Scenario<Endpoint>> chosen = kit.chosen(all);
      terminal.note(
          "agui: "
              + Words.count(chosen.size(), "scenario")
              + " will start up to "
              + Words.count(EndpointScenarios.runs(chosen, endpoint), "run")
              + (model == null
                  ? ", each of which may call a model that costs money"
                  : "; the agent's model should be " + model.uri()));
      return kit.run("endpoint", all, endpoint, terminal);
    }
  }

  private Endpoint endpoint(String address, @Nullable ScriptedModel model) throws IOException {
    try {
      return new Endpoint(
          Urls.parse(address),
          connection.connector(),
          connection.idleTimeout(),
          model,
          approvalTool);
    } catch (IllegalArgumentException e) {
      throw new CommandException(String.valueOf(e.getMessage()));
    }
  }
}
