package dev.aguiwire.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.AgUiException;
import dev.aguiwire.conformance.Baseline;
import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.Report;
import dev.aguiwire.internal.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that read and write a baseline. */
final class BaselineOptions {
  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      order = 30,
      description = "Report only the findings that FILE does not list.")
  private @Nullable Path toRead;

  @Option(
      names = "--write-baseline",
      paramLabel = "FILE",
      order = 31,
      description = "Save the findings in FILE, for --baseline, and do not fail on them.")
  private @Nullable Path toWrite;

  private @Nullable Baseline found;

  Checker applyTo(Checker checker, Terminal terminal) throws IOException {
    if (toWrite != null) {
      if (toRead != null) {
        throw new CommandException("give --baseline or --write-baseline, not both");
      }
      if (Files.isRegularFile(toWrite) && Files.size(toWrite) > 0) {
        read(toWrite); // A forgotten FILE must not cost the first recording.
      }
      found = Baseline.empty(toWrite);
    }
    if (toRead == null) {
      return checker;
    }
    Baseline baseline = read(toRead);
    for (String name : baseline.missingFiles()) {
      terminal.note("agui: " + toRead + " lists " + name + ", which no longer exists");
    }
    return checker.withBaseline(baseline);
  }

  private static Baseline read(Path file) {
    try {
      return Baseline.read(file);
    } catch (AgUiException noFaultOfARecording) {
      throw new CommandException(Failures.describe(noFaultOfARecording));
    }
  }

  void note(Report report) {
    if (found != null) {
      found = found.with(report);
    }
  }

  /** Writes the baseline if one was asked for, and returns the command's exit status. */
  int finish(int status, Terminal terminal) throws IOException {
    if (toWrite == null || found == null) {
      return status;
    }
    if (status == ExitStatus.TROUBLE) {
      terminal.note("agui: " + toWrite + " was not written, since a check did not get to the end");
      return status;
    }
    byte[] json = found.toJson().getBytes(UTF_8);
    AtomicFile.write(toWrite, out -> out.write(json));
    terminal.note("agui: saved the findings in " + toWrite);
    return ExitStatus.OK;
  }
}
