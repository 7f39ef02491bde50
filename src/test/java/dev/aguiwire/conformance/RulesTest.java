package dev.aguiwire.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.aguiwire.stream.Rule;
import dev.aguiwire.testing.Shared;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class RulesTest {
  @TestFactory
  Stream<DynamicTest> aFailingExampleBreaksItsRuleAloneAndTheFixedOneBreaksNone() {
    return Rule.all().stream()
        .filter(rule -> rule.failingExample() != null)
        .map(rule -> dynamicTest(rule.id(), () -> checkExamples(rule)));
  }

  private static void checkExamples(Rule rule) {
    Recording failing = recording(rule, rule.failingExample());
    Report report = Checker.producer().check(failing);

    assertThat(Streams.rules(report)).as(report.toString()).containsExactly(rule);
    assertThat(Checker.consumer().check(failing).conforms())
        .isEqualTo(!report.findings().get(0).failsConsumer());
    assertThat(report.findings().get(0).failsConsumer() && !rule.failsConsumer()).isFalse();
    assertThat(Checker.producer().check(recording(rule, rule.mendedExample())).findings())
        .isEmpty();
  }

  private static Recording recording(Rule rule, String example) {
    return rule.id().startsWith("proto-")
        ? Recording.ofBytes(rule.id(), HexFormat.of().parseHex(example.replaceAll("\\s", "")))
        : Recording.ofString(example);
  }

  @Test
  void everyProtocolRuleThatARecordingCanShowIsCheckedAndLinksToItsPage() {
    List<List<String>> checkable =
        protocolRules().stream().filter(row -> !row.get(5).equals("no")).toList();

    assertThat(checkable).hasSize(110);
    for (List<String> row : checkable) {
      Rule rule = Rule.of(row.get(0));
      assertThat(rule.failingExample()).as(rule.id()).isNotNull();
      assertThat(rule.specification().toString())
          .endsWith("/spec/1.0/" + row.get(6).replaceAll("(/index)?\\.mdx", ""));
    }
  }

  @Test
  void aRuleIsAdvisoryExactlyWhenTheProtocolDoesNotHaveIt() {
    List<String> ids = protocolRules().stream().map(row -> row.get(0)).toList();

    // The tables are those of 1.0.
    assertThat(Rule.all())
        .allMatch(
            rule ->
                rule.isAdvisory()
                    != (ids.contains(rule.id()) || rule.equals(Rule.ENCRYPTED_TYPE_NEEDS_VALUE)));
  }

  @Test
  void noTwoRulesShareAnId() {
    assertThat(Rule.all()).extracting(Rule::id).doesNotHaveDuplicates();
  }

  @Test
  void aRuleWithNoExampleSaysWhy() {
    assertThat(Rule.all()).allMatch(rule -> rule.failingExample() != null || rule.note() != null);
  }

  @Test
  void eachConstantIsNamedAfterItsId() throws IllegalAccessException {
    for (var field : Rule.class.getFields()) {
      assertThat(field.get(null))
          .isSameAs(Rule.of(field.getName().toLowerCase(Locale.ROOT).replace('_', '-')));
    }
  }

  @Test
  void anUnknownIdGetsASuggestion() {
    assertThat(Rule.find("sse-line-endings")).isEmpty();
    assertThatThrownBy(() -> Rule.of("sse-line-endings"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("did you mean sse-lf-line-endings?");
  }

  /** The rows of the tables: id, level, party, text, reaction, what shows it, page. */
  static List<List<String>> protocolRules() {
    return Stream.of("rules.md", "rules-events.md", "rules-exchange.md")
        .flatMap(file -> Shared.text("protocol/" + file).lines())
        .filter(line -> line.startsWith("| `"))
        .map(
            line ->
                List.of(line.substring(2, line.length() - 2).replace("`", "").split(" \\| ", -1)))
        .filter(row -> row.size() == 7)
        .toList();
  }
}
