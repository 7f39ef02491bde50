package dev.aguiwire.cli;

import dev.aguiwire.kit.Scenario;
import dev.aguiwire.kit.client.ClientScenarios;
import dev.aguiwire.kit.client.ClientUnderTest;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code agui test client}. */
@Command(
    name = "client",
    description = "Serve scripted streams to a client, and compare what it ends with.",
    footer = {
      "%nThe harness reads a line {\"url\", \"input\"}, runs a new client once, and writes",
      "a line {\"ok\", \"messages\", \"state\"}, with \"outcome\" and \"warnings\" if it can.",
      "%nExamples:",
      "  agui test client -- node harness.mjs",
      "  agui test client --only 'chunk*' -- python3 harness.py"
    })
final class TestClientCommand extends Subcommand {
  @Parameters(paramLabel = "COMMAND", description = "The harness and its arguments, after --.")
  private List<String> command = new ArrayList<>();

  @Mixin private KitOptions kit = new KitOptions();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      order = 40,
      description = "How long to wait for each answer (default: 10).")
  private double timeout = 10;

  @Override
  int run(Terminal terminal) throws IOException {
    List<Scenario<ClientUnderTest>> all = ClientScenarios.all();
    if (kit.listed(all, terminal)) {
      return ExitStatus.OK;
    }
    if (command.isEmpty()) {
      throw new CommandException("give the harness, as in 'agui test client -- node harness.mjs'");
    }
    if (Double.isNaN(timeout) || timeout < 0.001 || timeout > 86_400) {
      throw new CommandException("--timeout: expected 0.001 to 86400 seconds but was " + timeout);
    }
    try (ClientUnderTest client =
        new ClientUnderTest(command, Duration.ofMillis(Math.round(timeout * 1000)))) {
      return kit.run("client", all, client, terminal);
    }
  }
}
