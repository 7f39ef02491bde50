package dev.aguiwire.cli;

import dev.aguiwire.conformance.Report;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.conformance.internal.recording.Spool;
import dev.aguiwire.conformance.internal.view.Page;
import dev.aguiwire.conformance.internal.view.PageData;
import dev.aguiwire.internal.AtomicFile;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.stream.Severity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code agui view}. */
@Command(
    name = "view",
    description = "Write a recording as one HTML page that needs no network.",
    footer = {
      "%nThe page is written even if the recording is at fault; the exit status is then 1.",
      "%nExamples:",
      "  agui view run.sse -o run.html",
      "  agui view --input request.json - -o run.html < run.sse"
    })
final class ViewCommand extends Subcommand {

  @Parameters(paramLabel = "SOURCE", description = "A file, or - for standard input.")
  private String argument = "";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      required = true,
      order = 1,
      description = "The page to write, or - for standard output.")
  private Path output = Path.of("");

  @Option(
      names = "--as",
      paramLabel = "SIDE",
      order = 2,
      description = "Whose findings to show, as in check: producer (the default) or consumer.")
  private Side side = Side.PRODUCER;

  @Mixin private InputOption input = new InputOption();
  @Mixin private ProtocolOption protocol = new ProtocolOption();
  @Mixin private LimitOptions limits = new LimitOptions();

  @Override
  int run(Terminal terminal) throws IOException {
    try (Spool spool = new Spool()) {
      RecordingSource source =
          input.applyTo(Sources.one(argument, terminal, limits.limits())).rereadable(spool);
      refuseToOverwrite(source.path());
      Report report =
          side.checker().withProtocolVersion(protocol.version()).check(source.toRecording());
      if (report.failure() != null) {
        throw new CommandException(source.name() + ": " + report.failure());
      }
      JsonObject data = PageData.of(source, report, protocol.version());
      if (output.toString().equals("-")) {
        Page.write(data, terminal.out());
      } else {
        AtomicFile.write(output, out -> Page.write(data, out));
      }
      if (report.conforms()) {
        return ExitStatus.OK;
      }
      long errors = report.count(Severity.ERROR);
      terminal.note(
          "agui: "
              + source.name()
              + (PageData.isUnchecked(report) ? " is not checked to the end" : " does not conform")
              + "; the page shows "
              + errors
              + (errors == 1 ? " error" : " errors"));
      return ExitStatus.FAULT;
    }
  }

  private void refuseToOverwrite(@Nullable Path recording) throws IOException {
    if (recording != null && Files.isRegularFile(output) && Files.isSameFile(recording, output)) {
      throw new CommandException(output + " is the recording itself; name another file with -o");
    }
  }
}
