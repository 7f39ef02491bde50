package dev.aguiwire.conformance;

import dev.aguiwire.conformance.internal.diff.Comparison;
import dev.aguiwire.conformance.internal.diff.Difference;
import dev.aguiwire.conformance.internal.diff.Turns;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.Transcript;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;

/**
 * One-line assertions for any test framework.
 *
 * <p>Those on conformance throw an {@link AssertionError} whose message is the text report, and
 * otherwise return the report, which may hold warnings. They judge as {@link Checker#producer()}
 * does; for another view, a request or other options, pass the report of your own checker to {@link
 * #assertPasses}.
 */
public final class Conformance {
  private Conformance() {}

  /** Asserts that these events, in this order, are a conforming stream. */
  public static Report assertConforms(Iterable<? extends Event> events) {
    return assertPasses(Checker.producer().check(events));
  }

  /** Asserts that a response body, another text recording or a request body conforms. */
  public static Report assertConforms(String text) {
    return assertPasses(Checker.producer().checkText(text));
  }

  /**
   * Asserts that the recording or request body in a file conforms.
   *
   * @throws java.io.UncheckedIOException if it cannot be read
   */
  public static Report assertConforms(Path file) {
    return assertPasses(Checker.producer().check(file));
  }

  /**
   * Asserts that a user sees the same in two transcripts: the same messages, calls, state and
   * outcomes, whatever their ids, times and deltas. The message lists what {@code agui diff} would.
   *
   * @since 1.1
   */
  public static void assertEquivalent(Transcript expected, Transcript actual) {
    assertNone(Comparison.between(expected, actual));
  }

  private static void assertNone(List<Difference> differences) {
    if (!differences.isEmpty()) {
      StringJoiner lines = new StringJoiner("\n");
      differences.forEach(difference -> lines.add(difference.toString()));
      throw new AssertionError("expected (-) and actual (+) differ:\n\n" + lines);
    }
  }

  /**
   * Asserts that two recordings {@linkplain Recording#replay() replay} to {@linkplain
   * #assertEquivalent(Transcript, Transcript) equivalent} transcripts. Files with several requests,
   * such as HAR files, are compared exchange by exchange.
   *
   * @throws java.io.UncheckedIOException if one cannot be read
   * @since 1.1
   */
  public static void assertEquivalent(Recording expected, Recording actual) {
    assertNone(Turns.compare(turns(expected), turns(actual)));
  }

  private static List<Transcript> turns(Recording recording) {
    return Turns.of(recording.source(), Pipeline.standard().withLimits(recording.limits()));
  }

  /**
   * Asserts that these events, as the answer to the request of the recording in a file, are
   * {@linkplain #assertEquivalent(Transcript, Transcript) equivalent} to that recording.
   *
   * @throws java.io.UncheckedIOException if it cannot be read
   * @since 1.1
   */
  public static void assertEquivalent(Path expected, Iterable<? extends Event> actual) {
    StringJoiner lines = new StringJoiner("\n");
    actual.forEach(event -> lines.add(Unbinder.toJson(event).toString()));
    Recording recorded = Recording.of(expected);
    Recording answer = Recording.ofString(lines.toString());
    assertEquivalent(recorded, recorded.input().map(answer::withInput).orElse(answer));
  }

  /** Asserts that a report {@linkplain Report#passes() passes}. */
  public static Report assertPasses(Report report) {
    if (!report.passes()) {
      throw new AssertionError("expected AG-UI conformance, but found:\n\n" + report);
    }
    return report;
  }
}
