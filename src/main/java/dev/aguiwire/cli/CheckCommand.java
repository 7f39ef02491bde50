package dev.aguiwire.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.Recording;
import dev.aguiwire.conformance.Report;
import dev.aguiwire.conformance.ReportWriter;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.conformance.internal.report.ReportFormat;
import dev.aguiwire.internal.InOrder;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code agui check}. */
@Command(
    name = "check",
    description = "Report every finding in each recording, request body or live endpoint.",
    footer = {
      "%nExamples:",
      "  agui check run.sse",
      "  agui check --as consumer --format junit -o report.xml captures/",
      "  agui check --disable sse-lf-line-endings --fail-on warning run.sse",
      "  agui check --baseline known.json captures/",
      "  curl -sN --json @input.json localhost:8000/agent | agui check --input input.json -",
      "  agui check --expect-outcome success http://localhost:8000/agent"
    })
final class CheckCommand extends Subcommand {

  @Parameters(
      arity = "1..*",
      paramLabel = "SOURCE",
      description = "A file, a folder, a URL, or - for standard input.")
  private List<String> sources = new ArrayList<>();

  @Option(
      names = "--as",
      paramLabel = "ROLE",
      order = 1,
      description = {
        "producer (the default): did it keep every rule?",
        "consumer: does a conforming client get through it?"
      })
  private Side side = Side.PRODUCER;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      order = 2,
      description = "text (the default), json, junit or sarif.")
  private ReportFormat format = ReportFormat.TEXT;

  @Option(
      names = "--disable",
      paramLabel = "RULE",
      split = ",",
      order = 20,
      converter = RuleIds.class,
      completionCandidates = RuleIds.class,
      description = "Turn rules off.")
  private List<Rule> disabled = new ArrayList<>();

  @Option(
      names = "--severity",
      paramLabel = "RULE=LEVEL",
      split = ",",
      order = 21,
      converter = {RuleIds.class, Severities.class},
      description = "Report a rule as error, warning or info.")
  private Map<Rule, Severity> severities = new LinkedHashMap<>();

  @Option(
      names = "--fail-on",
      paramLabel = "LEVEL",
      order = 22,
      converter = Severities.class,
      completionCandidates = Severities.class,
      description = "The least severity that exits with 1: error (the default), warning or info.")
  private Severity failOn = Severity.ERROR;

  @Option(
      names = "--probe",
      order = 610,
      description = "Also send a URL malformed requests, which it must refuse.")
  private boolean probe;

  @Mixin private ExpectOutcomeOption expected = new ExpectOutcomeOption();
  @Mixin private BaselineOptions baseline = new BaselineOptions();
  @Mixin private InputOption input = new InputOption();
  @Mixin private OutputOption output = new OutputOption();
  @Mixin private EndpointOptions endpoint = new EndpointOptions();
  @Mixin private ProtocolOption protocol = new ProtocolOption();
  @Mixin private JobsOption jobs = new JobsOption();
  @Mixin private LimitOptions limits = new LimitOptions();

  private int status = ExitStatus.OK;

  /**
   * Returns the command for the everyday arguments, which are sources, {@code --as} and {@code
   * --format}, or null for any others. Setting picocli up takes longer than checking a small file.
   */
  static @Nullable CheckCommand ofEveryday(List<String> arguments) {
    CheckCommand command = new CheckCommand();
    for (int i = 0; i < arguments.size(); i++) {
      String argument = arguments.get(i);
      if (!argument.startsWith("-") || argument.equals(Sources.STANDARD_INPUT)) {
        command.sources.add(argument);
      } else if (++i == arguments.size() || !command.set(argument, arguments.get(i))) {
        return null;
      }
    }
    return command.sources.isEmpty() ? null : command;
  }

  private boolean set(String option, String value) {
    for (Side each : Side.values()) {
      if (option.equals("--as") && each.toString().equals(value)) {
        side = each;
        return true;
      }
    }
    for (ReportFormat each : ReportFormat.values()) {
      if (option.equals("--format") && each.toString().equals(value)) {
        format = each;
        return true;
      }
    }
    return false;
  }

  @Override
  int run(Terminal terminal) throws IOException {
    Sources.requireStandardInputAtMostOnce(sources);
    try (Progress progress = new Progress(terminal);
        InOrder<Report> reports = new InOrder<>(checks(terminal, progress), jobs.count())) {
      output.write(terminal, out -> write(tallied(reports, terminal), out, terminal));
    }
    return baseline.finish(status, terminal);
  }

  private List<Supplier<Report>> checks(Terminal terminal, Progress progress) throws IOException {
    Limits bounds = limits.limits();
    Checker checker = baseline.applyTo(checker(bounds), terminal);
    List<Supplier<Report>> checks = new ArrayList<>();
    for (String source : sources) {
      if (Sources.isUrl(source)) {
        checks.add(() -> checkEndpoint(source, checker, bounds, terminal));
        continue;
      }
      try {
        for (RecordingSource found : Sources.all(source, terminal, bounds)) {
          // The other formats have no place for what was unwrapped, which then goes to standard
          // error.
          boolean reportHasNotes = format == ReportFormat.TEXT || format == ReportFormat.JSON;
          RecordingSource noted = reportHasNotes ? found.withNotes(note -> {}) : found;
          Recording recording = progress.watch(input.applyTo(noted).toRecording());
          checks.add(() -> check(recording, checker, terminal));
        }
      } catch (AgUiException | UncheckedIOException e) {
        checks.add(() -> unreadable(source, e, terminal));
      }
    }
    return checks;
  }

  private Checker checker(Limits bounds) {
    Checker checker =
        side.checker()
            .withProtocolVersion(protocol.version())
            .withLimits(bounds)
            .withFailingSeverity(failOn);
    for (Map.Entry<Rule, Severity> change : severities.entrySet()) {
      checker = checker.withSeverity(change.getKey(), change.getValue());
    }
    for (Rule rule : disabled) {
      checker = checker.withoutRule(rule);
    }
    return expected.applyTo(checker);
  }

  private static Report check(Recording recording, Checker checker, Terminal terminal) {
    try {
      return checker.check(recording);
    } catch (AgUiException | UncheckedIOException e) {
      return unreadable(recording.name(), e, terminal);
    }
  }

  private Report checkEndpoint(String url, Checker checker, Limits bounds, Terminal terminal) {
    try {
      return endpoint.at(url, input.file(), bounds).check(checker, probe);
    } catch (AgUiException | IOException | UncheckedIOException e) {
      return unreadable(EndpointOptions.displayName(url), e, terminal);
    }
  }

  private static Report unreadable(String source, Exception failure, Terminal terminal) {
    terminal.trace(failure);
    return Report.unreadable(source, Failures.reason(source, failure));
  }

  private void write(Iterator<Report> reports, OutputStream out, Terminal terminal)
      throws IOException {
    Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    ReportWriter.of(format.toString())
        .withColor(output.colour(terminal))
        .write(() -> reports, text);
    text.flush();
  }

  /** Sets the exit status as the reports go by, and says on standard error why it is 2. */
  private Iterator<Report> tallied(Iterator<Report> reports, Terminal terminal) {
    boolean reportIsInView =
        format == ReportFormat.TEXT && terminal.isOutputWatched() && !output.isFile();
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return reports.hasNext();
      }

      @Override
      public Report next() {
        Report report = reports.next();
        baseline.note(report);
        if (!report.isComplete()) {
          status = ExitStatus.TROUBLE;
          if (!reportIsInView) {
            terminal.note("agui: " + report.source() + ": " + report.failure());
          }
        } else if (!report.passes()) {
          status = Math.max(status, ExitStatus.FAULT);
        }
        return report;
      }
    };
  }
}
