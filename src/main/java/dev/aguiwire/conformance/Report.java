package dev.aguiwire.conformance;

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
  private final Subject subject;
  private final List<Finding> findings;
  private final List<Fold> folds;
  private final Severity failing;
  private final @Nullable String failure;

  /** What was checked: a stream of some events, or a request body. */
  record Subject(String source, long events, boolean request) {}

  Report(
      Subject subject,
      List<Finding> findings,
      List<Fold> folds,
      Severity failing,
      @Nullable String failure) {
    this.subject = subject;
    this.findings = List.copyOf(findings);
    this.folds = List.copyOf(folds);
    this.failing = failing;
    this.failure = failure;
  }

  /**
   * Returns an {@linkplain #isComplete() incomplete} report on a source that could not be read, so
   * that it can be listed with the others.
   */
  public static Report unreadable(String source, String reason) {
    Objects.requireNonNull(source, "source");
    Finding finding =
        Finding.of(Rule.RECORDING_IS_READABLE, reason)
            .withMend("See that the source exists and can be read.")
            .withFailsConsumer(false);
    Subject subject = new Subject(source, 0, false);
    return new Report(
        subject, List.of(finding), List.of(new Fold(finding, null)), Severity.ERROR, reason);
  }

  /** Returns the name of what was checked: a path as it was given, a URL, or a label. */
  public String source() {
    return subject.source();
  }

  /** Returns how many events were read, as recorded and faulty ones included; 0 for a request. */
  public long events() {
    return subject.events();
  }

  /**
   * Returns the findings in stream order. Past the limit on findings, only the first of each rule
   * and severity is kept.
   */
  public List<Finding> findings() {
    return findings;
  }

  /** Returns how many findings were counted but not kept, because of the limit on findings. */
  public long omittedFindings() {
    return count(Severity.ERROR) + count(Severity.WARNING) + count(Severity.INFO) - findings.size();
  }

  /** Returns how many findings have this severity, omitted ones included. */
  public long count(Severity severity) {
    long count = 0;
    for (Fold fold : folds) {
      count += fold.first().severity() == severity ? fold.count() : 0;
    }
    return count;
  }

  /** Returns whether the check got to the end; a limit or an unreadable source can stop it. */
  public boolean isComplete() {
    return failure == null;
  }

  /** Returns why the check did not get to the end, or null if it did. */
  public @Nullable String failure() {
    return failure;
  }

  /** Returns whether the check is complete and found no error. */
  public boolean conforms() {
    return hasNone(Severity.ERROR);
  }

  /**
   * Returns whether the check is complete and found nothing at or above the {@linkplain
   * Checker#withFailingSeverity failing severity}.
   */
  public boolean passes() {
    return hasNone(failing);
  }

  /** Returns the text report, without colour. */
  @Override
  public String toString() {
    return TextReport.plain(this);
  }

  boolean isRequest() {
    return subject.request();
  }

  List<Fold> folds() {
    return folds;
  }

  private boolean hasNone(Severity least) {
    for (Fold fold : folds) {
      if (fold.first().severity().isAtLeast(least)) {
        return false;
      }
    }
    return isComplete();
  }
}
