package dev.aguiwire.conformance.internal.check;

import dev.aguiwire.AgUiException;
import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.conformance.internal.recording.Admission;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.conformance.internal.recording.SavedExchange;
import dev.aguiwire.conformance.internal.recording.SavedRequest;
import dev.aguiwire.conformance.internal.report.FindingLog;
import dev.aguiwire.conformance.internal.report.Place;
import dev.aguiwire.conformance.internal.report.Policy;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Judges the requests that a browser saved: each by itself, and against the turn before it. */
public final class FrontEndCheck {
  private static final String ECHO = "/input";

  /** What a request must do because of the run before it. */
  private static final Set<Rule> BETWEEN_TURNS =
      Set.of(
          Rule.RESUME_NAMES_OPEN_INTERRUPT,
          Rule.RESUME_COVERS_EVERY_INTERRUPT,
          Rule.RESUME_CONTINUES_THREAD,
          Rule.ENCRYPTED_VALUE_ROUND_TRIPS);

  private final Policy policy = Policy.of(true);
  private final ProtocolVersion version;
  private final Limits limits;

  public FrontEndCheck(ProtocolVersion version, Limits limits) {
    this.version = version;
    this.limits = limits;
  }

  /** Adds the faults of an exchange's request, each saying that it is the front end's. */
  public void judge(SavedExchange exchange, FindingLog log) {
    SavedRequest request = exchange.request();
    if (request == null || !exchange.inBrowser()) {
      return;
    }
    FindingLog own = new FindingLog(policy, limits.maxFindings());
    new RequestCheck(version, limits).judge(request, policy, own);
    List<Finding> findings = new ArrayList<>(findingsOf(own));
    SavedExchange previous = exchange.previous();
    if (previous != null && previous.damage() == null) {
      findings.addAll(after(previous, request));
    }
    Frame body = request.frame();
    for (Finding finding : findings) {
      log.add(
          finding.withMessage("in the front end's request, " + finding.message()),
          new Place(-1, body.line(), body::text));
    }
  }

  /** Checks the earlier response as if one more run followed in it, which echoed the request. */
  private List<Finding> after(SavedExchange previous, SavedRequest request) {
    Pipeline pipeline = Pipeline.standard().withProtocolVersion(version).withLimits(limits);
    RunAgentInput input = Admission.of(request, pipeline, limits).input();
    if (input == null) {
      return List.of();
    }
    FindingLog log = new FindingLog(policy, limits.maxFindings());
    StreamCheck stream =
        new StreamCheck(
            log,
            policy,
            version,
            limits,
            Admission.of(previous.request(), pipeline, limits).input());
    try {
      RecordingSource.ofBytes(request.source(), previous.body())
          .asSent()
          .withLimits(limits)
          .play(
              reader -> new FrameCheck(stream, reader.form().wireFormat(), limits, version, false));
    } catch (AgUiException reportedWithThatExchange) {
      return List.of();
    }
    Long echo = stream.cursor().count();
    Event next = RunStartedEvent.of(input.threadId(), input.runId()).withInput(input);
    stream.cursor().advanceTo(next);
    stream.accept(next);
    List<Finding> findings = new ArrayList<>();
    for (Finding finding : findingsOf(log)) {
      String pointer = String.valueOf(finding.pointer());
      if (echo.equals(finding.event())
          && BETWEEN_TURNS.contains(finding.rule())
          && pointer.startsWith(ECHO)) {
        // At the rule's own severity: a server may trim an echo, but this is what was sent.
        findings.add(
            Finding.of(finding.rule(), finding.message())
                .withPointer(pointer.substring(ECHO.length())));
      }
    }
    return findings;
  }

  private static List<Finding> findingsOf(FindingLog log) {
    return log.result("", 0, true, null).findings();
  }
}
