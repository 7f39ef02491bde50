package dev.aguiwire.cli;

import dev.aguiwire.cli.Terminal.Colouring;
import java.io.IOException;
import picocli.CommandLine.Option;

/** One of {@code agui}'s commands, with the options that all of them take. */
abstract class Subcommand {
  @Option(
      names = {"--color", "--colour"},
      paramLabel = "WHEN",
      order = 900,
      description = "auto, always or never. auto colours a terminal unless NO_COLOR is set.")
  private Colouring colouring = Colouring.AUTO;

  @Option(names = "--stack-trace", order = 901, description = "Print a failure's stack trace.")
  private boolean stackTrace;

  /** Does the work, and returns an {@link ExitStatus}. What it throws is printed as one line. */
  abstract int run(Terminal terminal) throws IOException;

  final int execute(Terminal terminal) throws IOException {
    terminal.configure(colouring, stackTrace);
    return run(terminal);
  }
}
