package dev.aguiwire.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.stream.Rule;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Writes docs/rules.md from the rules, and fails when the committed page differs. */
class RulesPageTest {
  private static final Path PAGE = Path.of("docs/rules.md");
  private static final List<String> CONSTANTS =
      Stream.of(Rule.class.getFields()).map(Field::getName).toList();
  private static final String INTRODUCTION =
      """
      # Rules

      <!-- Generated from the rules: mvn test -Dtest=RulesPageTest -Dregenerate=true -->

      Every rule that the [checker](checking.md), the conformance kit and the consumer's pipeline
      report. Ids never change, and `./agui rules ID` prints one rule with its examples.
      [Coverage](#coverage) says which command checks each rule of the specification, or why none does.

      Under each rule stand its severity when the sender is judged, its layer, and what a conforming
      client does about a breach, or that only the kit checks it.
      An *advisory* rule is this library's own, for what is legal but
      usually a mistake. In an example, the lines marked `-` are only in the failing version and
      those marked `+` only in the fixed one. A first line with no `type` is the request, and `␍` is
      a carriage return.

      """;

  @Test
  void theRulesPageIsUpToDate() throws IOException {
    if (Boolean.getBoolean("regenerate")) {
      Files.createDirectories(PAGE.getParent());
      Files.writeString(PAGE, page());
    }

    assertThat(Files.readString(PAGE).equals(page()))
        .as(
            "%s is stale. Regenerate it with: mvn test -Dtest=RulesPageTest -Dregenerate=true",
            PAGE)
        .isTrue();
  }

  @Test
  void everyRuleOfTheProtocolIsCheckedOrSaysWhyNot() throws IOException {
    RuleCoverage coverage = new RuleCoverage();
    List<String> accounted = new ArrayList<>(coverage.checked.keySet());
    accounted.addAll(coverage.unchecked.keySet());

    assertThat(accounted)
        .containsExactlyInAnyOrderElementsOf(
            RulesTest.protocolRules().stream().map(row -> row.get(0)).toList())
        .hasSize(285);
  }

  @Test
  void atLeast220RulesAreChecked() throws IOException {
    RuleCoverage coverage = new RuleCoverage();

    assertThat(coverage.checked).hasSizeGreaterThanOrEqualTo(220);
    assertThat(coverage.checked.keySet()).doesNotContainAnyElementsOf(coverage.unchecked.keySet());
  }

  private static String page() throws IOException {
    Map<String, List<Rule>> topics =
        Rule.all().stream()
            .collect(Collectors.groupingBy(Rule::topic, LinkedHashMap::new, Collectors.toList()));
    StringBuilder page = new StringBuilder(INTRODUCTION + "| Topic | Rules |\n| --- | --- |\n");
    topics.forEach(
        (topic, rules) -> {
          String anchor = topic.toLowerCase(Locale.ROOT).replace(' ', '-');
          page.append("| [%s](#%s) | %d |\n".formatted(topic, anchor, rules.size()));
        });
    topics.forEach(
        (topic, rules) -> {
          page.append("\n## " + topic + "\n");
          rules.forEach(rule -> page.append(section(rule)));
        });
    return page + new RuleCoverage().section();
  }

  private static String section(Rule rule) {
    String facts =
        String.join(
            " · ",
            rule.severity().id() + (rule.isAdvisory() ? ", advisory" : ""),
            rule.layer().id(),
            reaction(rule),
            "[specification](" + rule.specification() + ")");
    String text = rule.summary() + (rule.note() == null ? "" : " " + rule.note());
    return "\n### %s\n\n%s\n\n%s\n\nFix: %s\n%s"
        .formatted(rule.id(), facts, text, rule.mend(), example(rule));
  }

  private static String reaction(Rule rule) {
    if (!CONSTANTS.contains(rule.id().toUpperCase(Locale.ROOT).replace('-', '_'))) {
      return "kit only";
    }
    return rule.failsConsumer() ? "a client fails" : "a client carries on";
  }

  private static String example(Rule rule) {
    if (rule.failingExample() == null) {
      return "";
    }
    List<String> failing = rule.failingExample().replace('\r', '␍').lines().toList();
    List<String> fixed = rule.mendedExample().lines().toList();
    StringBuilder diff = new StringBuilder("\n```diff\n");
    int i = 0;
    int j = 0;
    while (i < failing.size() || j < fixed.size()) {
      boolean both = i < failing.size() && j < fixed.size();
      String line;
      if (both && failing.get(i).equals(fixed.get(j))) {
        line = "  " + failing.get(i++);
        j++;
      } else if (i < failing.size() && !fixed.subList(j, fixed.size()).contains(failing.get(i))) {
        line = "- " + failing.get(i++);
      } else {
        line = "+ " + fixed.get(j++);
      }
      diff.append(line.stripTrailing()).append('\n');
    }
    return diff + "```\n";
  }
}
