package dev.aguiwire.kit;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What came of one scenario.
 *
 * @param skipReason why it did not get to the end, or null if it did
 * @param known whether it failed just as the baseline says
 */
public record ScenarioResult(
    String id,
    String description,
    List<ScenarioFinding> findings,
    @Nullable String skipReason,
    boolean known,
    Duration time) {

  /** The three ways in which a scenario ends. Each prints as it does in a report. */
  public enum Verdict {
    PASSED,
    FAILED,
    SKIPPED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Verdict verdict() {
    if (findings.stream().anyMatch(ScenarioFinding::isError)) {
      return Verdict.FAILED;
    }
    return skipReason == null ? Verdict.PASSED : Verdict.SKIPPED;
  }

  /** Returns whether it failed in a way that no baseline lists. */
  public boolean isNewFailure() {
    return verdict() == Verdict.FAILED && !known;
  }

  /** Returns the ids of the rules that it failed on. */
  public SortedSet<String> failedRules() {
    SortedSet<String> ids = new TreeSet<>();
    findings.stream()
        .filter(ScenarioFinding::isError)
        .forEach(f -> ids.add(f.finding().rule().id()));
    return ids;
  }

  ScenarioResult with(List<ScenarioFinding> findings, boolean known) {
    return new ScenarioResult(id, description, List.copyOf(findings), skipReason, known, time);
  }
}
