package dev.aguiwire.conformance;

import dev.aguiwire.conformance.internal.report.FindingLog;
import dev.aguiwire.conformance.internal.report.Place;
import dev.aguiwire.conformance.internal.report.Policy;
import dev.aguiwire.conformance.internal.report.Result;
import dev.aguiwire.conformance.internal.report.TextReport;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Checker} found in one recording or request.
 *
 * <p>{@link #toString()} is the text report; {@link ReportWriter} has the other formats. Instances
 * are immutable.
 */
public final class Report {
  private final Result result;

  Report(Result result) {
    this.result = result;
  }

  /**
   * Returns an {@linkplain #isComplete() incomplete} report on a source that could not be read, so
   * that it can be listed with the others.
   */
  public static Report unreadable(String source, String reason) {
    return unreadable(source, reason, "See that the source exists and can be read.");
  }

  /**
   * As {@link #unreadable(String, String)}, with advice that fits the reason.
   *
   * @since 1.1
   */
  public static Report unreadable(String source, String reason, String fix) {
    Objects.requireNonNull(source, "source");
    Finding finding =
        Finding.of(Rule.RECORDING_IS_READABLE, reason).withMend(fix).withFailsConsumer(false);
    FindingLog log = new FindingLog(Policy.of(true), 1);
    log.add(finding, Place.NOWHERE);
    return new Report(log.result(source, 0, false, reason));
  }

  /** Returns the name of what was checked: a path as it was given, a URL, or a label. */
  public String source() {
    return result.source();
  }

  /** Returns how many events were read, as recorded and faulty ones included; 0 for a request. */
  public long events() {
    return result.events();
  }

  /**
   * Returns the findings in stream order. Past the limit on findings, only the first of each rule
   * and severity is kept.
   */
  public List<Finding> findings() {
    return result.findings();
  }

  /**
   * Returns remarks on how the source was read, such as what the events were unwrapped from. They
   * are no findings, and their wording may change.
   *
   * @since 1.1
   */
  public List<String> notes() {
    return result.notes();
  }

  /** Returns how many findings were counted but not kept, because of the limit on findings. */
  public long omittedFindings() {
    return result.omittedFindings();
  }

  /** Returns how many findings have this severity, omitted ones included. */
  public long count(Severity severity) {
    return result.count(severity);
  }

  /** Returns whether the check got to the end; a limit or an unreadable source can stop it. */
  public boolean isComplete() {
    return result.isComplete();
  }

  /** Returns why the check did not get to the end, or null if it did. */
  public @Nullable String failure() {
    return result.failure();
  }

  /** Returns whether the check is complete and found no error. */
  public boolean conforms() {
    return result.conforms();
  }

  /**
   * Returns whether the check is complete and found nothing at or above the {@linkplain
   * Checker#withFailingSeverity failing severity}.
   */
  public boolean passes() {
    return result.passes();
  }

  /** Returns the text report, without colour. */
  @Override
  public String toString() {
    return TextReport.plain(result);
  }

  Result result() {
    return result;
  }
}
