package dev.aguiwire.conformance.internal.report;

import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Severity;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one check found: the content of a public report, and what each format is written from.
 *
 * @param notes how the source was read, where that is worth saying
 * @param fingerprints how often each fault occurs, whether or not it is among the findings
 * @param failure why the check did not get to the end, or null if it did
 */
public record Result(
    String source,
    long events,
    boolean isRequest,
    List<Finding> findings,
    List<Fold> folds,
    List<String> notes,
    Map<String, Long> fingerprints,
    Severity failing,
    @Nullable String failure) {

  public long omittedFindings() {
    return count(Severity.ERROR) + count(Severity.WARNING) + count(Severity.INFO) - findings.size();
  }

  public long count(Severity severity) {
    long count = 0;
    for (Fold fold : folds) {
      count += fold.first().severity() == severity ? fold.count() : 0;
    }
    return count;
  }

  public boolean isComplete() {
    return failure == null;
  }

  public boolean conforms() {
    return hasNone(Severity.ERROR);
  }

  public boolean passes() {
    return hasNone(failing);
  }

  private boolean hasNone(Severity least) {
    return isComplete() && folds.stream().noneMatch(f -> f.first().severity().isAtLeast(least));
  }
}
