package dev.aguiwire.cli;

import dev.aguiwire.AgUiException;
import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.Recording;
import dev.aguiwire.conformance.Repair;
import dev.aguiwire.conformance.Repairer;
import dev.aguiwire.conformance.Report;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Severity;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code agui repair}. */
@Command(
    name = "repair",
    description = "Fix a recording's common faults, and say on standard error what was changed.",
    footer = {
      "%nExits with 1 if a client would still fail on the repaired stream.",
      "%nExamples:",
      "  agui repair run.sse > fixed.sse",
      "  agui repair --only drop-nulls,drop-done run.sse -o run.sse",
      "  agui repair --list"
    })
final class RepairCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "SOURCE",
      description = "A file, or - for standard input.")
  private @Nullable String source;

  @Option(
      names = "--only",
      paramLabel = "REPAIR",
      split = ",",
      order = 1,
      converter = RepairIds.class,
      completionCandidates = RepairIds.class,
      description = "Make only these repairs: ${COMPLETION-CANDIDATES}.")
  private List<Repair> only = new ArrayList<>();

  @Option(
      names = "--skip",
      paramLabel = "REPAIR",
      split = ",",
      order = 2,
      converter = RepairIds.class,
      completionCandidates = RepairIds.class,
      description = "Make every repair but these.")
  private List<Repair> skipped = new ArrayList<>();

  @Option(names = "--list", order = 3, description = "Describe the repairs.")
  private boolean list;

  @Mixin private InputOption input = new InputOption();
  @Mixin private OutputOption output = new OutputOption();
  @Mixin private ProtocolOption protocol = new ProtocolOption();
  @Mixin private LimitOptions limits = new LimitOptions();

  private long changes;

  @Override
  int run(Terminal terminal) throws IOException {
    if (list) {
      for (Repair repair : Repair.all()) {
        terminal.println("%-22s %s".formatted(repair.id(), repair.description()));
      }
      return ExitStatus.OK;
    }
    if (source == null) {
      throw new CommandException("name the SOURCE to repair; try 'agui repair --help'");
    }
    Recording recording =
        input.applyTo(Sources.one(source, terminal, limits.limits())).toRecording();
    // The result is needed twice, to write and to check, and may not fit in memory.
    Path repaired = Files.createTempFile("agui", ".repaired");
    repaired.toFile().deleteOnExit();
    try {
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(repaired))) {
        repairer().repair(recording, out, change -> report(change, terminal));
      } catch (AgUiException e) {
        throw CommandException.in(recording.name(), e);
      }
      output.write(terminal, out -> Files.copy(repaired, out));
      return summarise(Recording.of(repaired), terminal);
    } finally {
      Files.deleteIfExists(repaired);
    }
  }

  private Repairer repairer() {
    Repairer repairer = only.isEmpty() ? Repairer.all() : Repairer.of(only);
    for (Repair repair : skipped) {
      repairer = repairer.without(repair);
    }
    return repairer;
  }

  private void report(Repairer.Change change, Terminal terminal) {
    changes++;
    terminal.note(change.toString());
  }

  private int summarise(Recording repaired, Terminal terminal) {
    Report report =
        Checker.consumer()
            .withProtocolVersion(protocol.version())
            .withLimits(limits.limits())
            .check(repaired);
    String done = "agui: " + (changes == 0 ? "nothing changed" : Words.count(changes, "change"));
    if (report.conforms()) {
      terminal.note(done + "; a client gets through the stream");
      return ExitStatus.OK;
    }
    if (!report.isComplete()) {
      terminal.note(done + "; the result could not be checked: " + report.failure());
      return ExitStatus.TROUBLE;
    }
    Finding first =
        report.findings().stream()
            .filter(finding -> finding.severity() == Severity.ERROR)
            .findFirst()
            .orElseThrow();
    terminal.note(done + "; a client still fails: " + first.message() + " [" + first.rule() + "]");
    return ExitStatus.FAULT;
  }

  private static final class RepairIds extends Choices<Repair> {
    RepairIds() {
      super(Repair::of, Repair::all, Repair::id);
    }
  }
}
