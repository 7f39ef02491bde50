package dev.aguiwire.proxy;

import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.framing.FrameSplitter;
import dev.aguiwire.conformance.internal.check.FrameCheck;
import dev.aguiwire.conformance.internal.check.StreamCheck;
import dev.aguiwire.conformance.internal.recording.Admission;
import dev.aguiwire.conformance.internal.recording.SavedRequest;
import dev.aguiwire.http.internal.live.ResponseRules;
import dev.aguiwire.http.internal.live.RunEnd;
import dev.aguiwire.proxy.Traffic.Ending;
import dev.aguiwire.stream.Pipeline;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Checks the agent's stream as it passes. A front end that leaves is no fault of the agent's. */
final class PassingStream {
  /** As long as {@code agui check} waits, by default, for a response to end after its run. */
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final LiveReport report;
  private final StreamCheck stream;
  private final FrameSplitter splitter;
  private final RunEnd runEnd;

  PassingStream(
      @Nullable SavedRequest request, WireFormat format, LiveReport report, Inspector inspector) {
    var version = inspector.version;
    var limits = inspector.limits;
    Pipeline pipeline = Pipeline.standard().withProtocolVersion(version).withLimits(limits);
    Admission admitted = Admission.of(request, pipeline, limits);
    this.report = report;
    this.stream = new StreamCheck(report.log, LiveReport.POLICY, version, limits, admitted.input());
    stream.requestWasMalformed(admitted.fault() == null ? null : admitted.fault().getMessage());
    this.splitter =
        FrameSplitter.of(format, limits, new FrameCheck(stream, format, limits, version, true));
    this.runEnd = new RunEnd(format, limits);
  }

  void feed(byte[] block, int count) {
    withinLimits(
        () -> {
          splitter.feed(block, 0, count);
          runEnd.feed(block, 0, count);
        });
  }

  boolean runHasEnded() {
    return !report.isStopped() && runEnd.hasCome();
  }

  void end(Ending ending) {
    boolean byAgent = ending == Ending.WHOLE || ending == Ending.CUT;
    if (ending == Ending.CUT && runHasEnded()) {
      report.add(ResponseRules.cutAfterRun());
    } else if (runHasEnded() && runEnd.cameLongerAgoThan(PATIENCE)) {
      report.add(ResponseRules.heldOpen());
    }
    if (byAgent) {
      withinLimits(splitter::finish);
    }
    if (byAgent || runHasEnded()) {
      withinLimits(stream::end);
    }
    stream.release();
  }

  long events() {
    return stream.cursor().count();
  }

  private void withinLimits(Runnable step) {
    try {
      if (!report.isStopped()) {
        step.run();
      }
    } catch (LimitExceededException e) {
      report.stop(e);
    }
  }
}
