package dev.aguiwire.proxy;

import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.conformance.internal.report.FindingLog;
import dev.aguiwire.conformance.internal.report.Place;
import dev.aguiwire.conformance.internal.report.Policy;
import dev.aguiwire.conformance.internal.report.Result;
import dev.aguiwire.conformance.internal.report.TextReport;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import org.jspecify.annotations.Nullable;

/** The text report on one request or response, with each finding printed as it is found. */
final class LiveReport {
  static final Policy POLICY = Policy.of(true);

  final FindingLog log;
  private final String source;
  private final boolean isRequest;
  private final Inspector.Output output;
  private final TextReport text;
  private @Nullable String failure;

  LiveReport(String source, boolean isRequest, Inspector inspector) {
    this.source = source;
    this.isRequest = isRequest;
    this.output = inspector.output;
    this.text = new TextReport(output.colour());
    this.log = new FindingLog(POLICY, inspector.limits.maxFindings());
    log.onNewFold(fold -> output.report(text.diagnostic(source, isRequest, fold)));
  }

  void add(Finding finding) {
    log.add(finding, Place.NOWHERE);
  }

  void stop(LimitExceededException refusal) {
    failure = String.valueOf(refusal.getMessage());
    add(Finding.of(Rule.WITHIN_LIMITS, failure));
  }

  boolean isStopped() {
    return failure != null;
  }

  /** Prints the verdict and the counts; for a request, only if it had findings. */
  void end(long events) {
    Result result = log.result(source, events, isRequest, failure);
    if (!isRequest || !result.folds().isEmpty()) {
      output.report(text.lastLine(result));
    }
  }
}
