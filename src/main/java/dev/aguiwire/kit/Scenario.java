package dev.aguiwire.kit;

import dev.aguiwire.AgUiException;
import dev.aguiwire.internal.Text;
import dev.aguiwire.stream.Rule;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One test of an implementation.
 *
 * @param <T> what is tested
 * @param id the name in reports and baselines, which never changes
 * @param description what is tried, as a phrase
 * @param rules the rules that it is there to check; the checker may report others
 * @param runs the most runs that it starts
 */
public record Scenario<T>(String id, String description, List<Rule> rules, int runs, Body<T> body) {
  /** The steps of a scenario. */
  @FunctionalInterface
  public interface Body<T> {
    /**
     * Tries the subject, and notes its faults.
     *
     * @throws Skip if what the scenario is about never arose
     * @throws IOException if the kit cannot go on, which is no verdict on the subject
     */
    void run(T subject, Observations seen) throws IOException;
  }

  /** Runs the scenario. */
  public ScenarioResult run(T subject) throws IOException {
    Observations seen = new Observations();
    long start = System.nanoTime();
    String skipped = null;
    try {
      body.run(subject, seen);
    } catch (Skip skip) {
      skipped = skip.getMessage();
    }
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    return new ScenarioResult(id, description, seen.findings(), skipped, false, time);
  }

  /**
   * Returns the scenarios whose ids match one of {@code only}, if there are any, and none of {@code
   * except}. In a pattern, {@code *} stands for any text.
   *
   * @throws AgUiException if a pattern matches no scenario, or none is left
   */
  public static <T> List<Scenario<T>> choose(
      List<Scenario<T>> all, List<String> only, List<String> except) {
    List<String> ids = all.stream().map(Scenario::id).toList();
    List<String> wanted = only.isEmpty() ? ids : matching(ids, only);
    List<String> unwanted = matching(ids, except);
    List<Scenario<T>> chosen =
        all.stream().filter(s -> wanted.contains(s.id()) && !unwanted.contains(s.id())).toList();
    if (chosen.isEmpty()) {
      throw new AgUiException("no scenario is left to run");
    }
    return chosen;
  }

  private static List<String> matching(List<String> ids, List<String> patterns) {
    return patterns.stream().flatMap(pattern -> matching(ids, pattern).stream()).toList();
  }

  private static List<String> matching(List<String> ids, String pattern) {
    String regex =
        Stream.of(pattern.split("\\*+", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
    List<String> found = ids.stream().filter(Pattern.compile(regex).asMatchPredicate()).toList();
    if (found.isEmpty()) {
      String closest = Text.closest(pattern, ids);
      throw new AgUiException(
          "no scenario matches "
              + Text.quote(pattern)
              + (closest == null ? "; --list shows them all" : "; did you mean " + closest + "?"));
    }
    return found;
  }
}
