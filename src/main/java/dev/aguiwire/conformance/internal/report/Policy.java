package dev.aguiwire.conformance.internal.report;

import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Severity;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How much each finding weighs for one user.
 *
 * @param judgesSender true for the producer's view, false for the consumer's
 * @param baseline how many findings of each fingerprint are not to be reported
 * @param outcomes how a stream's last run may end; empty for any way
 */
public record Policy(
    boolean judgesSender,
    Set<Rule> off,
    Map<Rule, Severity> severities,
    Severity failing,
    Map<String, Long> baseline,
    List<RunOutcome> outcomes) {

  public static Policy of(boolean judgesSender) {
    return new Policy(judgesSender, Set.of(), Map.of(), Severity.ERROR, Map.of(), List.of());
  }

  public Policy without(Rule rule) {
    Set<Rule> more = new HashSet<>(off);
    more.add(rule);
    return new Policy(judgesSender, more, severities, failing, baseline, outcomes);
  }

  public Policy with(Rule rule, Severity severity) {
    Set<Rule> fewer = new HashSet<>(off);
    fewer.remove(rule);
    Map<Rule, Severity> more = new HashMap<>(severities);
    more.put(rule, severity);
    return new Policy(judgesSender, fewer, more, failing, baseline, outcomes);
  }

  public Policy failingAt(Severity severity) {
    return new Policy(judgesSender, off, severities, severity, baseline, outcomes);
  }

  public Policy knowing(Map<String, Long> baseline) {
    return new Policy(judgesSender, off, severities, failing, baseline, outcomes);
  }

  public Policy expecting(List<RunOutcome> outcomes) {
    return new Policy(judgesSender, off, severities, failing, baseline, outcomes);
  }

  /** The finding with its final severity, or null if its rule is off. */
  public @Nullable Finding weigh(Finding finding) {
    Rule rule = finding.rule();
    if (rule.equals(Rule.WITHIN_LIMITS)) {
      return finding; // A check that stopped early must always say so.
    }
    if (off.contains(rule)) {
      return null;
    }
    Severity severity = severities.get(rule);
    if (severity == null && (finding.failsConsumer() || rule.equals(Rule.OUTCOME_AS_EXPECTED))) {
      severity = Severity.ERROR;
    } else if (severity == null) {
      severity = judgesSender ? finding.severity() : Severity.WARNING;
    }
    return severity == finding.severity() ? finding : finding.withSeverity(severity);
  }
}
