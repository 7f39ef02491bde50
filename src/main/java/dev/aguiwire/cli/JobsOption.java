package dev.aguiwire.cli;

import picocli.CommandLine.Option;

/** The {@code --jobs} flag. */
final class JobsOption {
  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      order = 710,
      description = "How many sources to read at once (default: one for each core).")
  private int jobs = Runtime.getRuntime().availableProcessors();

  int count() {
    if (jobs < 1) {
      throw new CommandException("--jobs must be at least 1");
    }
    return jobs;
  }
}
