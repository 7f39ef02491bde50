package dev.aguiwire.conformance;

import dev.aguiwire.event.Event;
import java.nio.file.Path;

/**
 * One-line assertions for any test framework.
 *
 * <p>Each throws an {@link AssertionError} whose message is the text report, and otherwise returns
 * the report, which may hold warnings. They judge as {@link Checker#producer()} does; for another
 * view, a request or other options, pass the report of your own checker to {@link #assertPasses}.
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

  /** Asserts that a report {@linkplain Report#passes() passes}. */
  public static Report assertPasses(Report report) {
    if (!report.passes()) {
      throw new AssertionError("expected AG-UI conformance, but found:\n\n" + report);
    }
    return report;
  }
}
