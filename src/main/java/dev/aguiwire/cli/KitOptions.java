package dev.aguiwire.cli;

import dev.aguiwire.kit.KitFormat;
import dev.aguiwire.kit.KnownFailures;
import dev.aguiwire.kit.SavedExchanges;
import dev.aguiwire.kit.Scenario;
import dev.aguiwire.kit.ScenarioResult;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags, progress and report that the commands under {@code agui test} share. */
final class KitOptions {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      order = 10,
      description = "text (the default), json or junit.")
  private KitFormat format = KitFormat.TEXT;

  @Option(
      names = "--only",
      paramLabel = "ID",
      split = ",",
      order = 20,
      description = "Run only these scenarios. * stands for any text.")
  private List<String> only = new ArrayList<>();

  @Option(
      names = "--skip",
      paramLabel = "ID",
      split = ",",
      order = 21,
      description = "Leave these scenarios out.")
  private List<String> except = new ArrayList<>();

  @Option(names = "--list", order = 22, description = "List the scenarios, and run none.")
  private boolean list;

  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      order = 30,
      description = "Accept the failures that FILE lists. One that is gone is an error.")
  private @Nullable Path baseline;

  @Option(
      names = "--write-baseline",
      paramLabel = "FILE",
      order = 31,
      description = "Save the failures in FILE, for --baseline, and do not fail on them.")
  private @Nullable Path newBaseline;

  @Option(
      names = "--save",
      paramLabel = "FOLDER",
      order = 32,
      description = "Save the exchange behind each finding in FOLDER.")
  private @Nullable Path saveIn;

  @Mixin private OutputOption output = new OutputOption();

  <T> List<Scenario<T>> chosen(List<Scenario<T>> all) {
    return Scenario.choose(all, only, except);
  }

  /** Lists the scenarios if that was asked for, and returns whether it was. */
  <T> boolean listed(List<Scenario<T>> all, Terminal terminal) throws IOException {
    if (list) {
      int width = all.stream().mapToInt(scenario -> scenario.id().length()).max().orElse(1);
      for (Scenario<T> scenario : chosen(all)) {
        terminal.println(("%-" + width + "s  %s").formatted(scenario.id(), scenario.description()));
      }
    }
    return list;
  }

  /**
   * Runs the chosen scenarios, writes the report, and returns the exit status. Every file is tried
   * before the first scenario, since runs may cost money.
   *
   * @param name what is tested: {@code endpoint} or {@code client}
   */
  <T> int run(String name, List<Scenario<T>> all, T subject, Terminal terminal) throws IOException {
    if (baseline != null && newBaseline != null) {
      throw new CommandException("give --baseline or --write-baseline, not both");
    }
    List<Scenario<T>> chosen = chosen(all);
    KnownFailures known = baseline == null ? KnownFailures.NONE : KnownFailures.read(baseline, all);
    KnownFailures earlier = earlierBaseline(all);
    SavedExchanges saved = new SavedExchanges(saveIn);
    List<ScenarioResult> results = new ArrayList<>();
    output.write(
        terminal,
        out -> {
          for (Scenario<T> scenario : chosen) {
            progress(results.size() + 1, chosen.size(), scenario.id(), terminal);
            results.add(saved.save(known.judge(scenario.run(subject))));
          }
          terminal.clearStatus();
          Writer text = new OutputStreamWriter(out, StandardCharsets.UTF_8);
          format.write(name, results, output.colour(terminal), text);
          text.flush();
        });
    if (newBaseline != null) {
      earlier.with(results).write(newBaseline);
      terminal.note("agui: saved the failures in " + newBaseline);
      return ExitStatus.OK;
    }
    return results.stream().anyMatch(ScenarioResult::isNewFailure)
        ? ExitStatus.FAULT
        : ExitStatus.OK;
  }

  /** Reading the file that is to be replaced also keeps a mistyped name from destroying another. */
  private KnownFailures earlierBaseline(List<? extends Scenario<?>> all) throws IOException {
    if (newBaseline == null) {
      return KnownFailures.NONE;
    }
    if (Files.isDirectory(newBaseline)
        || !Files.isDirectory(newBaseline.toAbsolutePath().resolve("..").normalize())) {
      throw new CommandException(newBaseline + ": expected a file in a folder that exists");
    }
    return Files.isRegularFile(newBaseline) && Files.size(newBaseline) > 0
        ? KnownFailures.read(newBaseline, all)
        : KnownFailures.NONE;
  }

  private static void progress(int number, int count, String id, Terminal terminal) {
    String line = "agui: [" + number + "/" + count + "] " + id;
    if (terminal.showsProgress()) {
      terminal.showStatus(line);
    } else {
      terminal.note(line);
    }
  }
}
