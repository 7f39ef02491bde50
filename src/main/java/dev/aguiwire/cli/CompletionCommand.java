package dev.aguiwire.cli;

import java.io.IOException;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** {@code agui completion}. */
@Command(
    name = "completion",
    description = "Print a script that completes agui's commands and options in bash and zsh.",
    footer = {"%nExample, for ~/.bashrc or ~/.zshrc:", "  eval \"$(agui completion)\""})
final class CompletionCommand extends Subcommand {
  @Override
  int run(Terminal terminal) throws IOException {
    terminal.print(AutoComplete.bash("agui", Commands.parser(null)));
    return ExitStatus.OK;
  }
}
