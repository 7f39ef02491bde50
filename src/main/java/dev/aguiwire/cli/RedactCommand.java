package dev.aguiwire.cli;

import dev.aguiwire.AgUiException;
import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.Report;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.conformance.internal.recording.Spool;
import dev.aguiwire.conformance.internal.redact.Redaction;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code agui redact}. */
@Command(
    name = "redact",
    description = "Replace a recording's content, so that it can be shared with its faults intact.",
    footer = {
      "%nThe result holds the request too. Read it before you publish it.",
      "%nExamples:",
      "  agui redact run.sse > shareable.sse",
      "  agui redact --input request.json run.sse -o shareable.sse"
    })
final class RedactCommand extends Subcommand {
  @Parameters(paramLabel = "SOURCE", description = "A file, or - for standard input.")
  private String argument = "";

  @Mixin private InputOption input = new InputOption();
  @Mixin private OutputOption output = new OutputOption();
  @Mixin private ProtocolOption protocol = new ProtocolOption();
  @Mixin private LimitOptions limits = new LimitOptions();

  @Override
  int run(Terminal terminal) throws IOException {
    // The result is needed twice, to write and to check.
    Path redacted = Files.createTempFile("agui", ".redacted");
    try (Spool spool = new Spool()) {
      RecordingSource source =
          input.applyTo(Sources.one(argument, terminal, limits.limits())).rereadable(spool);
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(redacted))) {
        Redaction.write(source, out);
      } catch (AgUiException e) {
        throw CommandException.in(source.name(), e);
      }
      warnOfChangedFindings(source, RecordingSource.of(redacted), terminal);
      output.write(terminal, out -> Files.copy(redacted, out));
      return ExitStatus.OK;
    } finally {
      Files.deleteIfExists(redacted);
    }
  }

  private void warnOfChangedFindings(
      RecordingSource before, RecordingSource after, Terminal terminal) {
    Map<String, Integer> change = new TreeMap<>();
    count(before, -1, change);
    count(after, 1, change);
    change.forEach(
        (rule, by) -> {
          if (by != 0) {
            String amount = Math.abs(by) + (by < 0 ? " fewer" : " more");
            terminal.note("agui: warning: the result has " + amount + " of the findings " + rule);
          }
        });
  }

  private void count(RecordingSource source, int sign, Map<String, Integer> byRule) {
    Checker checker =
        Checker.producer().withProtocolVersion(protocol.version()).withLimits(limits.limits());
    for (RecordingSource part : source.parts()) {
      Report report = checker.check(part.toRecording());
      report.findings().forEach(finding -> byRule.merge(finding.rule().id(), sign, Integer::sum));
    }
  }
}
