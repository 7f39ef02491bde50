package dev.aguiwire.conformance.internal.report;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.internal.Text;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import java.io.Flushable;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.StringJoiner;

/** The report for people, laid out like a compiler's. One instance writes one document. */
public final class TextReport {
  private static final int POINTER_LENGTH = 120;
  private static final String BOLD = "1";
  private static final String RED = "1;31";
  private static final String GREEN = "1;32";
  private static final String YELLOW = "1;33";
  private static final String BLUE = "1;34";
  private static final String CYAN = "1;36";

  private final boolean color;
  private final Set<String> advised = new HashSet<>();

  public TextReport(boolean color) {
    this.color = color;
  }

  public static String plain(Result report) {
    return new TextReport(false).section(report).stripTrailing();
  }

  /** The verdict and the counts, without the source. */
  static String summary(Result report) {
    Totals totals = new Totals();
    totals.add(report);
    String scope = report.isRequest() ? "the request" : plural(report.events(), "event");
    return verdict(report) + ": " + totals.findings() + " in " + scope;
  }

  void write(Iterable<Result> reports, Appendable out) throws IOException {
    Totals totals = new Totals();
    boolean afterFindings = false;
    for (Result report : reports) {
      boolean hasFindings = !report.folds().isEmpty();
      if (afterFindings || (hasFindings && totals.recordings > 0)) {
        out.append('\n');
      }
      afterFindings = hasFindings;
      totals.add(report);
      out.append(section(report));
      if (out instanceof Flushable flushable) {
        flushable.flush();
      }
    }
    if (totals.recordings != 1) {
      String verdict = totals.passed + " of " + plural(totals.recordings, "recording") + " passed";
      out.append('\n').append(paint(totals.passed == totals.recordings ? GREEN : RED, verdict));
      out.append(": " + totals.findings() + " in " + plural(totals.events, "event") + "\n");
    }
  }

  private String section(Result report) {
    advised.clear();
    StringBuilder text = new StringBuilder();
    for (Fold fold : report.folds()) {
      text.append(diagnostic(report.source(), report.isRequest(), fold));
    }
    for (String note : report.notes()) {
      text.append(paint(BOLD, "note") + ": " + Text.safe(report.source() + ": " + note) + "\n");
    }
    if (report.omittedFindings() > 0) {
      text.append(paint(BOLD, "note"))
          .append(": " + plural(report.omittedFindings(), "finding") + " counted but not kept; ")
          .append("raise the limit with " + Limit.FINDINGS.flag() + " or Limits.withMaxFindings\n");
    }
    return text.append(lastLine(report)).toString();
  }

  /** Returns the line with the source, its verdict and its counts. */
  public String lastLine(Result report) {
    String verdict = verdict(report);
    return Text.safe(report.source())
        + ": "
        + paint(report.passes() ? GREEN : RED, verdict)
        + summary(report).substring(verdict.length())
        + "\n";
  }

  /** Returns the lines on one finding, and a blank one. */
  public String diagnostic(String source, boolean isRequest, Fold fold) {
    StringBuilder text = new StringBuilder();
    Finding finding = fold.first();
    Excerpt excerpt = fold.excerpt();
    Long first = finding.line();
    int linesDown = excerpt == null ? 0 : excerpt.linesDown();
    String line = first == null ? "" : Long.toString(first + linesDown);
    String gutter = " ".repeat(Math.max(2, line.length()));
    String tone = tone(finding.severity());

    text.append(paint(tone, finding.severity().id() + "[" + finding.rule().id() + "]"))
        .append(paint(BOLD, ": " + Text.safe(finding.message())) + "\n")
        .append(gutter + paint(BLUE, "--> ") + Text.safe(source))
        .append((line.isEmpty() ? "" : ":" + line) + position(finding) + "\n");
    if (excerpt != null) {
      String number = gutter.substring(line.length()) + line;
      String mark = "^".repeat(Math.max(1, Excerpt.cells(excerpt.marked())));
      text.append(paint(BLUE, number + " | "))
          .append(excerpt.before() + excerpt.marked() + excerpt.after() + "\n")
          .append(paint(BLUE, gutter + " | ") + " ".repeat(Excerpt.cells(excerpt.before())))
          .append(paint(tone, mark) + "\n");
    }
    String bullet = gutter + paint(BLUE, " = ");
    if (fold.count() > 1) {
      text.append(bullet + paint(BOLD, "again") + ": " + repeats(fold) + "\n");
    }
    if (isAboutTheStream(finding.rule())) {
      text.append(bullet + paint(BOLD, "effect") + ": " + effect(isRequest, finding) + "\n");
    }
    if (advised.add(finding.rule().id() + finding.mend())) {
      text.append(bullet + paint(BOLD, "fix") + ": " + Text.safe(finding.mend()) + "\n");
      if (isAboutTheStream(finding.rule())) {
        text.append(bullet + paint(BOLD, "spec") + ": " + finding.rule().specification() + "\n");
      }
    }
    return text.append('\n').toString();
  }

  private static boolean isAboutTheStream(Rule rule) {
    return !rule.equals(Rule.OUTCOME_AS_EXPECTED)
        && !rule.equals(Rule.WITHIN_LIMITS)
        && !rule.equals(Rule.RECORDING_IS_READABLE);
  }

  private static String effect(boolean isRequest, Finding finding) {
    if (finding.failsOfficialClient() && !finding.failsConsumer()) {
      return isRequest
          ? "@ag-ui/client refuses to send the request, though an agent runs anyway"
          : "@ag-ui/client fails here, though the specification lets a client carry on";
    }
    if (isRequest) {
      return finding.failsConsumer() ? "an agent refuses the request" : "an agent runs anyway";
    }
    boolean dropped =
        finding.rule().equals(Rule.EMIT_KNOWN_EVENT_TYPES)
            || finding.rule().equals(Rule.EMIT_KNOWN_MEMBERS);
    if (dropped && finding.failsConsumer()) {
      return "a client fails for the lack of it";
    }
    return finding.failsConsumer() ? "a client fails here" : "a client carries on";
  }

  private static String position(Finding finding) {
    StringJoiner position = new StringJoiner(", ", " (", ")").setEmptyValue("");
    if (finding.event() != null) {
      position.add("event " + finding.event());
    }
    String pointer = finding.pointer();
    if (pointer != null && !pointer.isEmpty()) {
      position.add("at " + Text.safe(Text.shorten(pointer, POINTER_LENGTH)));
    }
    return position.toString();
  }

  private static String repeats(Fold fold) {
    boolean byLine = fold.first().line() != null;
    Set<String> places = new LinkedHashSet<>();
    for (Finding repeat : fold.repeats()) {
      Long place = byLine ? repeat.line() : repeat.event();
      if (place != null) {
        places.add(place.toString());
      }
    }
    String count = number(fold.count() - 1) + " more like this";
    if (places.isEmpty()) {
      return count;
    }
    String label = (byLine ? ", at line" : ", at event") + (places.size() == 1 ? " " : "s ");
    String rest = fold.count() - 1 > fold.repeats().size() ? ", ..." : "";
    return count + label + String.join(", ", places) + rest;
  }

  private static String verdict(Result report) {
    if (!report.isComplete()) {
      return "not checked to the end";
    }
    if (!report.conforms()) {
      // A file that holds no recording says nothing about a producer.
      boolean unread =
          report.folds().stream()
              .filter(f -> f.first().severity() == Severity.ERROR)
              .allMatch(f -> f.first().rule().equals(Rule.RECORDING_IS_READABLE));
      if (!unread) {
        return "does not conform";
      }
      return report.events() == 0 ? "not checked" : "not checked to the end";
    }
    return report.passes() ? "conforms" : "conforms, but fails at this strictness";
  }

  private static String tone(Severity severity) {
    if (severity == Severity.ERROR) {
      return RED;
    }
    return severity == Severity.WARNING ? YELLOW : CYAN;
  }

  private String paint(String style, String text) {
    return color ? "\u001b[" + style + "m" + text + "\u001b[0m" : text;
  }

  private static String plural(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  // NumberFormat would add the locale data to the start-up time of every check.
  private static String number(long count) {
    StringBuilder digits = new StringBuilder(Long.toString(count));
    for (int at = digits.length() - 3; at > 0; at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  private static final class Totals {
    long recordings;
    long passed;
    long events;
    long errors;
    long warnings;
    long notes;

    void add(Result report) {
      recordings++;
      passed += report.passes() ? 1 : 0;
      events += report.events();
      errors += report.count(Severity.ERROR);
      warnings += report.count(Severity.WARNING);
      notes += report.count(Severity.INFO);
    }

    String findings() {
      StringJoiner counts = new StringJoiner(", ").setEmptyValue("no findings");
      if (errors > 0) {
        counts.add(plural(errors, "error"));
      }
      if (warnings > 0) {
        counts.add(plural(warnings, "warning"));
      }
      if (notes > 0) {
        counts.add(number(notes) + " info");
      }
      return counts.toString();
    }
  }
}
