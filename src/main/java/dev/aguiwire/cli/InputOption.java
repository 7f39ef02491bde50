package dev.aguiwire.cli;

import dev.aguiwire.conformance.internal.recording.RecordingSource;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --input} flag. */
final class InputOption {
  @Option(
      names = "--input",
      paramLabel = "FILE",
      order = 10,
      description =
          "The request (a RunAgentInput) to send to a URL, or that a recording answers, in place of"
              + " NAME.input.json beside it.")
  private @Nullable Path file;

  @Nullable Path file() {
    return file;
  }

  RecordingSource applyTo(RecordingSource source) {
    return file == null ? source : source.withInput(file);
  }
}
