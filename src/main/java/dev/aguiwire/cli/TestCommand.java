package dev.aguiwire.cli;

import picocli.CommandLine.Command;

/** {@code agui test}, which only holds the conformance kit's commands. */
@Command(
    name = "test",
    description = "Drive an endpoint or a client through the conformance scenarios.",
    subcommands = {TestEndpointCommand.class, TestClientCommand.class},
    footer = {
      "%nExamples:",
      "  agui test endpoint http://localhost:8000/agent",
      "  agui test client -- node harness.mjs"
    })
final class TestCommand extends Subcommand {
  @Override
  int run(Terminal terminal) {
    throw new CommandException("say what to test: 'agui test endpoint' or 'agui test client'");
  }
}
