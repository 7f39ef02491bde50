package dev.aguiwire.conformance;

import dev.aguiwire.conformance.internal.report.ReportFormat;
import dev.aguiwire.conformance.internal.report.Result;
import dev.aguiwire.internal.Text;
import java.io.IOException;
import java.util.Locale;
import java.util.stream.StreamSupport;

/**
 * A writer of {@linkplain Report reports} in one format.
 *
 * <p>Whatever a recording holds stays text in every format: it cannot move a terminal's cursor,
 * start a line, or close an element. Instances are immutable and safe to share.
 */
public final class ReportWriter {
  private final ReportFormat format;
  private final boolean color;

  private ReportWriter(ReportFormat format, boolean color) {
    this.format = format;
    this.color = color;
  }

  /** Returns a writer for people: marked excerpts, repeats folded, and a one-line summary. */
  public static ReportWriter text() {
    return new ReportWriter(ReportFormat.TEXT, false);
  }

  /** Returns a writer of one JSON document that lists each recording with its findings. */
  public static ReportWriter json() {
    return new ReportWriter(ReportFormat.JSON, false);
  }

  /** Returns a writer of JUnit XML, with a test case for each recording. Store it as UTF-8. */
  public static ReportWriter junit() {
    return new ReportWriter(ReportFormat.JUNIT, false);
  }

  /** Returns a writer of a SARIF 2.1.0 log, with a result for each finding. */
  public static ReportWriter sarif() {
    return new ReportWriter(ReportFormat.SARIF, false);
  }

  /**
   * Returns the writer named {@code text}, {@code json}, {@code junit} or {@code sarif}.
   *
   * @throws IllegalArgumentException for any other name
   */
  public static ReportWriter of(String format) {
    return switch (format.toLowerCase(Locale.ROOT)) {
      case "text" -> text();
      case "json" -> json();
      case "junit" -> junit();
      case "sarif" -> sarif();
      default ->
          throw new IllegalArgumentException(
              "expected text, json, junit or sarif but was " + Text.quote(format));
    };
  }

  /** Returns a writer that uses ANSI colours, or not. Only the text format has any. */
  public ReportWriter withColor(boolean color) {
    return new ReportWriter(format, color);
  }

  /**
   * Writes the reports as one document, iterating over them once. The text format writes each
   * report as it comes, and flushes {@code out} after it if that can be flushed.
   */
  public void write(Iterable<Report> reports, Appendable out) throws IOException {
    Iterable<Result> results =
        () -> StreamSupport.stream(reports.spliterator(), false).map(Report::result).iterator();
    format.write(results, color, out);
  }
}
