package dev.aguiwire.cli;

import static dev.aguiwire.cli.Words.styled;
import static dev.aguiwire.cli.Words.wrap;

import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.PrettyJson;
import dev.aguiwire.stream.Rule;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code agui rules}. */
@Command(
    name = "rules",
    description = "List the rules, or explain one with a failing and a fixed example.",
    footer = {"%nExamples:", "  agui rules", "  agui rules step-finish-needs-open-step"})
final class RulesCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "ID",
      converter = RuleIds.class,
      completionCandidates = RuleIds.class,
      description = "The id of a rule, as a finding gives it.")
  private @Nullable Rule chosen;

  @Option(names = "--format", paramLabel = "FORMAT", order = 1, description = "text or json.")
  private TextOrJson format = TextOrJson.TEXT;

  @Override
  int run(Terminal terminal) throws IOException {
    if (format == TextOrJson.JSON) {
      List<Rule> rules = chosen == null ? Rule.all() : List.of(chosen);
      JsonArray described = JsonArray.of(rules.stream().map(RulesCommand::toJson).toList());
      terminal.println(PrettyJson.text(JsonObject.EMPTY.with("rules", described)));
    } else if (chosen == null) {
      list(terminal);
    } else {
      explain(chosen, terminal);
    }
    return ExitStatus.OK;
  }

  private static void list(Terminal terminal) throws IOException {
    Map<String, List<Rule>> topics = new LinkedHashMap<>();
    int width = 0;
    for (Rule rule : Rule.all()) {
      topics.computeIfAbsent(rule.topic(), topic -> new ArrayList<>()).add(rule);
      width = Math.max(width, rule.id().length());
    }
    String row = "  %-" + width + "s  %-7s  %s";
    for (Map.Entry<String, List<Rule>> topic : topics.entrySet()) {
      terminal.println(styled(topic.getKey(), Words.BOLD, terminal.colour()));
      for (Rule rule : topic.getValue()) {
        terminal.println(row.formatted(rule.id(), rule.severity().id(), rule.summary()));
      }
      terminal.println("");
    }
    terminal.println(Words.count(Rule.all().size(), "rule") + ". 'agui rules ID' explains one.");
  }

  private static void explain(Rule rule, Terminal terminal) throws IOException {
    boolean colour = terminal.colour();
    terminal.println(styled(rule.id(), Words.BOLD, colour) + "\n\n" + wrap(rule.summary()) + "\n");
    if (rule.note() != null) {
      terminal.println(wrap(rule.note()) + "\n");
    }
    String advice = rule.isAdvisory() ? " (our advice; the specification allows it)" : "";
    terminal.println("  severity       " + rule.severity().id() + advice);
    terminal.println("  layer          " + rule.layer().id());
    if (rule.failsConsumer() || rule.failingExample() != null) {
      terminal.println("  a client       " + (rule.failsConsumer() ? "fails the run" : "goes on"));
    }
    terminal.println("  specification  " + rule.specification());
    terminal.println("\n" + wrap("Fix: " + rule.mend()));
    String failing = rule.failingExample();
    String fixed = rule.mendedExample();
    if (failing != null && fixed != null) {
      example(terminal, "Failing example:", failing, fixed, Words.RED);
      example(terminal, "Fixed example:", fixed, failing, Words.GREEN);
    }
  }

  /** Prints an example so that it can be pasted, with the lines that the other lacks in colour. */
  private static void example(
      Terminal terminal, String heading, String text, String other, String style)
      throws IOException {
    terminal.println("\n" + styled(heading, Words.BOLD, terminal.colour()));
    List<String> shared = List.of(other.split("\n", -1));
    for (String line : text.substring(0, text.length() - 1).split("\n", -1)) {
      boolean differs = !shared.contains(line);
      terminal.println(styled(Text.safe(line), style, differs && terminal.colour()));
    }
  }

  private static JsonObject toJson(Rule rule) {
    JsonObject.Builder json =
        JsonObject.builder()
            .put("id", rule.id())
            .put("topic", rule.topic())
            .put("severity", rule.severity().id())
            .put("layer", rule.layer().id())
            .put("failsConsumer", rule.failsConsumer())
            .put("summary", rule.summary())
            .put("mend", rule.mend())
            .put("specification", rule.specification().toString());
    String failing = rule.failingExample();
    String fixed = rule.mendedExample();
    if (failing != null && fixed != null) {
      json.put("failingExample", failing).put("mendedExample", fixed);
    }
    return json.build();
  }
}
