package dev.aguiwire.kit;

import dev.aguiwire.internal.Text;
import dev.aguiwire.kit.ScenarioResult.Verdict;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Severity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The kit's report for people: a line for each scenario, then each fault once, then the totals. */
public final class KitText {
  private static final String BOLD = "1";
  private static final String RED = "1;31";
  private static final String GREEN = "1;32";
  private static final String YELLOW = "1;33";
  private static final int NAMED_SCENARIOS = 6;

  private final boolean colour;

  KitText(boolean colour) {
    this.colour = colour;
  }

  /** Returns the findings of one scenario, without colour. */
  public static String plain(ScenarioResult result) {
    return new KitText(false).faults(List.of(result)).strip();
  }

  String report(List<ScenarioResult> results) {
    int width = results.stream().mapToInt(result -> result.id().length()).max().orElse(1);
    StringBuilder text = new StringBuilder();
    for (ScenarioResult result : results) {
      String id = result.id() + " ".repeat(width - result.id().length());
      text.append(label(result) + " " + id + "  " + Text.safe(remark(result)) + "\n");
    }
    text.append(faults(results.stream().filter(result -> !result.known()).toList()));
    return text + "\n" + totals(results) + "\n";
  }

  private String label(ScenarioResult result) {
    return switch (result.verdict()) {
      case PASSED -> paint(GREEN, "passed ");
      case SKIPPED -> paint(YELLOW, "skipped");
      case FAILED -> result.known() ? paint(YELLOW, "known  ") : paint(RED, "FAILED ");
    };
  }

  private static String remark(ScenarioResult result) {
    if (result.verdict() == Verdict.FAILED) {
      return String.join(", ", result.failedRules());
    }
    String reason = result.skipReason();
    return reason == null ? result.description() : reason;
  }

  /** The first finding of its kind, and every scenario that has one like it. */
  private record Fault(ScenarioFinding first, Set<String> scenarios) {}

  /** A habit, such as a missing version, shows in every scenario and is worth reading once. */
  private String faults(List<ScenarioResult> results) {
    Map<String, Fault> faults = new LinkedHashMap<>();
    for (ScenarioResult result : results) {
      for (ScenarioFinding each : result.findings()) {
        Finding finding = each.finding();
        String detail =
            each.expected() == null
                ? finding.eventType() + " " + finding.pointer()
                : finding.message() + " " + each.expected() + " " + each.got();
        faults
            .computeIfAbsent(
                finding.rule() + " " + finding.severity().id() + " " + detail,
                key -> new Fault(each, new LinkedHashSet<>()))
            .scenarios()
            .add(result.id());
      }
    }
    StringBuilder text = new StringBuilder();
    faults.values().stream().filter(f -> !f.first().isError()).forEach(f -> fault(f, text));
    faults.values().stream().filter(f -> f.first().isError()).forEach(f -> fault(f, text));
    return text.toString();
  }

  private void fault(Fault fault, StringBuilder text) {
    ScenarioFinding first = fault.first();
    Finding finding = first.finding();
    String heading = finding.severity().id() + "[" + finding.rule() + "]";
    text.append("\n" + paint(first.isError() ? RED : YELLOW, heading))
        .append(paint(BOLD, ": " + Text.safe(finding.message())) + "\n");
    List<String> ids = new ArrayList<>(fault.scenarios());
    if (finding.event() != null) {
      ids.set(0, ids.get(0) + " (event " + finding.event() + ")");
    }
    int unnamed = ids.size() - NAMED_SCENARIOS;
    String named = String.join(", ", ids.subList(0, Math.min(ids.size(), NAMED_SCENARIOS)));
    row("in", unnamed > 0 ? named + " and " + unnamed + " more" : named, text);
    row("expected", first.expected(), text);
    row("got", first.got(), text);
    row("fix", finding.mend(), text);
    row("spec", finding.rule().isAdvisory() ? null : finding.rule().specification(), text);
    row("saved", first.saved(), text);
    row("reproduce", first.reproduction().command(), text);
  }

  private void row(String name, @Nullable Object value, StringBuilder text) {
    if (value != null) {
      String label = name + ":" + " ".repeat(10 - name.length());
      text.append("  " + paint(BOLD, label) + Text.safe(value.toString()) + "\n");
    }
  }

  private String totals(List<ScenarioResult> results) {
    long failed = results.stream().filter(ScenarioResult::isNewFailure).count();
    long known = results.stream().filter(ScenarioResult::known).count();
    long skipped = results.stream().filter(r -> r.verdict() == Verdict.SKIPPED).count();
    long warned =
        results.stream()
            .flatMap(result -> result.findings().stream().map(ScenarioFinding::finding))
            .filter(finding -> finding.severity() == Severity.WARNING)
            .map(Finding::rule)
            .distinct()
            .count();
    String counts =
        (results.size() - failed - known - skipped + " passed, ")
            + (failed + " failed, ")
            + (known == 0 ? "" : known + " known to fail, ")
            + (skipped + " skipped");
    return paint(failed == 0 ? GREEN : RED, counts)
        + (warned == 0 ? "" : "; warnings on " + warned + (warned == 1 ? " rule" : " rules"));
  }

  private String paint(String style, String text) {
    return colour ? "\u001b[" + style + "m" + text + "\u001b[0m" : text;
  }
}
