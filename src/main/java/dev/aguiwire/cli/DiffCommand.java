package dev.aguiwire.cli;

import dev.aguiwire.AgUiException;
import dev.aguiwire.conformance.internal.diff.Difference;
import dev.aguiwire.conformance.internal.diff.Turns;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.PrettyJson;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.Transcript;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code agui diff}. */
@Command(
    name = "diff",
    description = "Print how two recordings differ in messages, calls, state and outcome.",
    footer = {
      "%nIds, times and the cuts between deltas do not count. Exits with 1 if they differ.",
      "%nExamples:",
      "  agui diff before.sse after.sse",
      "  agui diff --format json --input request.json before.sse after.sse"
    })
final class DiffCommand extends Subcommand {
  @Parameters(arity = "2", paramLabel = "SOURCE", description = "A file, or - for standard input.")
  private List<String> sources = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      order = 1,
      description = "text (the default) or json.")
  private TextOrJson format = TextOrJson.TEXT;

  @Option(
      names = "--nulls-as-absent",
      order = 20,
      description = "Read null in an optional field as absent, where it would be refused.")
  private boolean nullsAsAbsent;

  @Mixin private InputOption input = new InputOption();
  @Mixin private ProtocolOption protocol = new ProtocolOption();
  @Mixin private LimitOptions limits = new LimitOptions();

  @Override
  int run(Terminal terminal) throws IOException {
    Sources.requireStandardInputAtMostOnce(sources);
    if (sources.size() != 2) {
      throw new CommandException("name two SOURCEs to compare, not " + sources.size());
    }
    List<Difference> differences =
        Turns.compare(replay(sources.get(0), terminal), replay(sources.get(1), terminal));
    if (format == TextOrJson.JSON) {
      JsonArray all = JsonArray.of(differences.stream().map(Difference::toJson).toList());
      terminal.println(PrettyJson.text(JsonObject.EMPTY.with("differences", all)));
    } else {
      for (Difference difference : differences) {
        terminal.println(difference.toString());
      }
    }
    return differences.isEmpty() ? ExitStatus.OK : ExitStatus.FAULT;
  }

  /** Whatever keeps a source from being compared gives status 2, since 1 says that they differ. */
  private List<Transcript> replay(String argument, Terminal terminal) {
    RecordingSource source = input.applyTo(Sources.one(argument, terminal, limits.limits()));
    Pipeline pipeline =
        Pipeline.standard()
            .withProtocolVersion(protocol.version())
            .withLimits(limits.limits())
            .withNullsAsAbsent(nullsAsAbsent);
    try {
      List<Transcript> turns = Turns.of(source, pipeline);
      for (int i = 0; i < turns.size(); i++) {
        String name = argument + (turns.size() > 1 ? "#" + (i + 1) : "");
        turns
            .get(i)
            .rejection()
            .ifPresent(
                fault -> terminal.note("agui: " + name + " is compared only up to " + fault));
      }
      return turns;
    } catch (AgUiException | UncheckedIOException e) {
      terminal.trace(e);
      throw new CommandException(Failures.describe(argument, e));
    }
  }
}
