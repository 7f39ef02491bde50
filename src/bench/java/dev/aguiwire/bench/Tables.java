package dev.aguiwire.bench;

import dev.aguiwire.bench.Contest.Goal;
import dev.aguiwire.bench.Contest.Table;
import java.util.Locale;

/** The report, as Markdown. */
final class Tables {
  private static final int MOST_GROWTH = 12;

  private Tables() {}

  static String header(Table table) {
    return switch (table) {
      case SPEED ->
          """
          | Row | Contender | Time for an event | Bytes allocated | Times ours | Goal |
          | --- | --- | ---: | ---: | ---: | --- |
          """;
      case GROWTH ->
          """
          | Row | Time for one unit | Ten times the work: time | Ten times the work: allocation | Goal |
          | --- | ---: | ---: | ---: | --- |
          """;
      case BACKGROUND ->
          """
          | Row | Time for an event | Ten times the size: time | Ten times the size: allocation | Goal |
          | --- | ---: | ---: | ---: | --- |
          """;
    };
  }

  static String rows(Scores scores) {
    return switch (scores.contest().table()) {
      case SPEED -> speed(scores);
      case GROWTH -> growth(scores, GrowthTasks.FACTOR, MOST_GROWTH, "%.1f");
      case BACKGROUND -> growth(scores, 1, BackgroundTasks.LOGARITHMIC_GROWTH, "%.2f");
    };
  }

  private static String speed(Scores scores) {
    Contest contest = scores.contest();
    StringBuilder rows = new StringBuilder();
    for (int i = 0; i < contest.contenders().size(); i++) {
      String contender = contest.contenders().get(i);
      boolean elsewhere = contest.startsProcesses() || contender.equals(Contests.CLIENT);
      String verdict = "";
      for (Goal goal : contest.goals()) {
        verdict = goal.contender().equals(contender) ? verdict(goal, scores, i) : verdict;
      }
      rows.append(
          row(
              i == 0 ? contest.name() : "",
              contender,
              time(scores.nanos(i)),
              elsewhere ? "" : format("%,.0f", scores.bytes(i)),
              i == 0 ? "" : format("%.2f", scores.ratio(i)),
              verdict));
    }
    return rows.toString();
  }

  private static String verdict(Goal goal, Scores scores, int contender) {
    double bound = goal.bound();
    double ratio = scores.ratio(contender);
    return switch (goal.kind()) {
      case SLOWER -> format("at least %.1f: %s", bound, met(ratio >= bound));
      case WITHIN ->
          format("ours at most %.0f times it: %.1f, %s", bound, 1 / ratio, met(1 / ratio <= bound));
      case BYTES -> format("at most %.0f bytes: %s", bound, met(scores.bytes(contender) <= bound));
    };
  }

  /**
   * Scores are for one unit, and the second contender has {@code units} for each of the first's.
   */
  private static String growth(Scores scores, int units, double bound, String pattern) {
    double time = units * scores.ratio(1);
    double memory = units * scores.bytes(1) / scores.bytes(0);
    return row(
        scores.contest().name(),
        time(scores.nanos(0)),
        format(pattern, time),
        format(pattern, memory),
        "at most " + format(pattern, bound) + ": " + met(Math.max(time, memory) <= bound));
  }

  private static String met(boolean met) {
    return met ? "met" : "**missed**";
  }

  private static String time(double nanos) {
    return nanos < 1e6 ? format("%,.0f ns", nanos) : format("%,.0f ms", nanos / 1e6);
  }

  private static String row(String... cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
