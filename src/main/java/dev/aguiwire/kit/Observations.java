package dev.aguiwire.kit;

import dev.aguiwire.internal.Text;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import java.util.ArrayList;
import java.util.List;

/** The findings of a scenario that is running. Any thread may add to them. */
public final class Observations {
  private static final int LONGEST_VALUE = 2000;

  private final List<ScenarioFinding> findings = new ArrayList<>();

  /** Notes a finding of the checker, whose message says what was expected. */
  public synchronized void add(Finding finding, Reproduction reproduction) {
    findings.add(new ScenarioFinding(finding, null, null, reproduction, null));
  }

  /** Notes a breach of the rule, with the rule's own severity and fix. */
  public void add(Rule rule, String message, String expected, String got, Reproduction exchange) {
    add(Finding.of(rule, message), expected, got, exchange);
  }

  /** Notes a finding with what was expected and what came instead. */
  public synchronized void add(
      Finding finding, String expected, String got, Reproduction reproduction) {
    findings.add(
        new ScenarioFinding(
            finding,
            Text.shorten(expected, LONGEST_VALUE),
            Text.shorten(got, LONGEST_VALUE),
            reproduction,
            null));
  }

  synchronized List<ScenarioFinding> findings() {
    return List.copyOf(findings);
  }
}
