package dev.aguiwire.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.conformance.internal.check.ExpectedOutcome;
import dev.aguiwire.conformance.internal.report.Policy;
import dev.aguiwire.event.Event;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Severity;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A judge of whether recordings and requests conform to AG-UI.
 *
 * <p>{@link #producer()} asks whether the sender kept every rule, and {@link #consumer()} whether a
 * receiver gets through. Either reads a recording once, holds on to ids and state but not to text,
 * and recovers from each fault, so that one fault gives one finding. No content makes it throw:
 * what is unreadable or past a limit is a finding too.
 *
 * <p>Instances are immutable and safe to share between threads.
 */
public final class Checker {
  private final Policy policy;
  private final ProtocolVersion version;
  private final @Nullable Limits limits;
  private final @Nullable RunAgentInput request;
  private final @Nullable Baseline baseline;

  private Checker(
      Policy policy,
      ProtocolVersion version,
      @Nullable Limits limits,
      @Nullable RunAgentInput request,
      @Nullable Baseline baseline) {
    this.policy = policy;
    this.version = version;
    this.limits = limits;
    this.request = request;
    this.baseline = baseline;
  }

  /**
   * Returns a checker of every rule that binds the sender. Unknown fields, {@code null} for an
   * optional field and retired shapes are errors, even where a consumer puts up with them.
   */
  public static Checker producer() {
    return new Checker(Policy.of(true), ProtocolVersion.V1_0, null, null, null);
  }

  /**
   * Returns a checker that sees what a conforming consumer sees: an error where it fails the run, a
   * truncated run included, and a warning where it warns. Rules that give a consumer nothing to do,
   * such as the sums of usage, are not checked.
   */
  public static Checker consumer() {
    return new Checker(Policy.of(false), ProtocolVersion.V1_0, null, null, null);
  }

  /** Returns a checker that reports nothing under this rule. */
  public Checker withoutRule(Rule rule) {
    return new Checker(
        policy.without(requireNonNull(rule, "rule")), version, limits, request, baseline);
  }

  /** Returns a checker that gives this severity to every finding under this rule. */
  public Checker withSeverity(Rule rule, Severity severity) {
    Policy changed =
        policy.with(requireNonNull(rule, "rule"), requireNonNull(severity, "severity"));
    return new Checker(changed, version, limits, request, baseline);
  }

  /**
   * Returns a checker whose reports {@linkplain Report#passes() pass} only if nothing reaches this
   * severity. The default is {@link Severity#ERROR}.
   */
  public Checker withFailingSeverity(Severity severity) {
    Policy changed = policy.failingAt(requireNonNull(severity, "severity"));
    return new Checker(changed, version, limits, request, baseline);
  }

  /**
   * Returns a checker that reports an error unless the last run of a stream ends in one of these
   * ways. Without it any ending conforms, that of an agent which only ever fails included. A
   * request body is not affected.
   *
   * @throws IllegalArgumentException for {@link RunOutcome#REJECTED} or {@link
   *     RunOutcome#TRUNCATED}, which are faults in any case
   * @since 1.1
   */
  public Checker withExpectedOutcomes(RunOutcome first, RunOutcome... others) {
    List<RunOutcome> outcomes =
        Stream.concat(Stream.of(first), Stream.of(others)).distinct().toList();
    for (RunOutcome outcome : outcomes) {
      if (!ExpectedOutcome.POSSIBLE.contains(requireNonNull(outcome, "outcome"))) {
        throw new IllegalArgumentException(
            "a " + outcome + " run is a fault, and cannot be expected");
      }
    }
    return new Checker(policy.expecting(outcomes), version, limits, request, baseline);
  }

  /** Returns a checker for this version of the protocol. The default is 1.0. */
  public Checker withProtocolVersion(ProtocolVersion version) {
    return new Checker(policy, requireNonNull(version, "version"), limits, request, baseline);
  }

  /** Returns a checker with these limits, in place of each recording's own. */
  public Checker withLimits(Limits limits) {
    return new Checker(policy, version, requireNonNull(limits, "limits"), request, baseline);
  }

  /**
   * Returns a checker that takes each stream for the answer to this request, whatever was saved
   * with it. The request tells it the ids, history, state and front-end tools to expect.
   */
  public Checker withInput(RunAgentInput request) {
    return new Checker(policy, version, limits, requireNonNull(request, "request"), baseline);
  }

  /**
   * Returns a checker that leaves out the findings that the baseline lists for a recording. An
   * entry that no longer occurs is among the report's {@linkplain Report#notes() notes}.
   *
   * @since 1.1
   */
  public Checker withBaseline(Baseline baseline) {
    return new Checker(policy, version, limits, request, requireNonNull(baseline, "baseline"));
  }

  /**
   * Checks a recording, or a saved request body.
   *
   * @throws java.io.UncheckedIOException if it cannot be read
   */
  public Report check(Recording recording) {
    Recording limited = limits == null ? recording : recording.withLimits(limits);
    Check check =
        new Check(
            recording.name(), policyFor(recording.name()), version, limited.limits(), request);
    check.read(limited);
    return check.finish();
  }

  /**
   * Checks the recording or request body in a file. {@code NAME.input.json} beside a recording is
   * its request.
   *
   * @throws java.io.UncheckedIOException if it cannot be read
   */
  public Report check(Path file) {
    return check(Recording.of(file));
  }

  /** Checks the events of one stream, in the order given. */
  public Report check(Iterable<? extends Event> events) {
    Check check = start("(events)");
    for (Event event : events) {
      check.accept(event);
    }
    return check.finish();
  }

  /** Checks a request by itself. */
  public Report check(RunAgentInput input) {
    byte[] json = Unbinder.toJson(input).toString().getBytes(UTF_8);
    return check(Recording.ofBytes("(request)", json));
  }

  /** Checks a response body, a recording in any other text form, or a request body. */
  public Report checkText(String text) {
    return check(Recording.ofString(text));
  }

  /** Starts the check of a stream that is still arriving, under the name its report will have. */
  public Check start(String source) {
    Limits inForce = requireNonNullElse(limits, Limits.defaults());
    return new Check(
        requireNonNull(source, "source"), policyFor(source), version, inForce, request);
  }

  private Policy policyFor(String source) {
    return baseline == null ? policy : policy.knowing(baseline.entriesOf(source));
  }

  ProtocolVersion version() {
    return version;
  }

  @Nullable Limits limits() {
    return limits;
  }
}
