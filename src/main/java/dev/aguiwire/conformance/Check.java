package dev.aguiwire.conformance;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.AgUiException;
import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.DecodingException;
import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.framing.FrameListener;
import dev.aguiwire.codec.internal.framing.FrameSplitter;
import dev.aguiwire.conformance.internal.check.FrameCheck;
import dev.aguiwire.conformance.internal.check.FrontEndCheck;
import dev.aguiwire.conformance.internal.check.RequestCheck;
import dev.aguiwire.conformance.internal.check.StreamCheck;
import dev.aguiwire.conformance.internal.recording.Admission;
import dev.aguiwire.conformance.internal.recording.Form;
import dev.aguiwire.conformance.internal.recording.NotARecordingException;
import dev.aguiwire.conformance.internal.recording.RecordingListener;
import dev.aguiwire.conformance.internal.recording.RecordingReader;
import dev.aguiwire.conformance.internal.recording.SavedExchange;
import dev.aguiwire.conformance.internal.report.FindingLog;
import dev.aguiwire.conformance.internal.report.Place;
import dev.aguiwire.conformance.internal.report.Policy;
import dev.aguiwire.event.Event;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.internal.shape.UnknownMaterial;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.Rule;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * The check of one stream, in progress. {@link Checker#start} gives one; feed it the stream and
 * call {@link #finish}. Once a limit has stopped it, it ignores further events.
 *
 * <p>Not safe to share between threads.
 */
public final class Check {
  private static final int BLOCK_SIZE = 16 * 1024;

  private final String source;
  private final Policy policy;
  private final ProtocolVersion version;
  private final Limits limits;
  private final @Nullable RunAgentInput request;
  private final FindingLog log;
  private @Nullable StreamCheck stream;
  private @Nullable Report report;
  private boolean isRequest;
  private boolean isStream = true;
  private @Nullable String failure;

  Check(
      String source,
      Policy policy,
      ProtocolVersion version,
      Limits limits,
      @Nullable RunAgentInput request) {
    this.source = source;
    this.policy = policy;
    this.version = version;
    this.limits = limits;
    this.request = request;
    this.log = new FindingLog(policy, limits.maxFindings());
  }

  /**
   * Checks the next event.
   *
   * @throws IllegalStateException after {@link #finish}
   */
  public void accept(Event event) {
    requireNonNull(event, "event");
    requireUnfinished();
    if (failure != null) {
      return;
    }
    try {
      StreamCheck check = stream();
      check.cursor().advanceTo(event);
      if (UnknownMaterial.isIn(event, version)) {
        check.accept(Unbinder.toJson(event));
      } else {
        check.accept(event);
      }
    } catch (LimitExceededException e) {
      stop(e);
    }
  }

  /**
   * Checks a response body as it comes off the wire, to its end. It does not close the body.
   *
   * @throws IOException if reading fails; what came before is still in the report
   * @throws IllegalStateException after {@link #finish}
   */
  public void readResponse(InputStream body, WireFormat format) throws IOException {
    requireUnfinished();
    if (failure != null) {
      return;
    }
    try {
      FrameCheck frames = new FrameCheck(stream(), format, limits, version, true);
      FrameSplitter splitter = FrameSplitter.of(format, limits, frames);
      byte[] block = new byte[BLOCK_SIZE];
      for (int count; (count = body.read(block)) >= 0; ) {
        splitter.feed(block, 0, count);
      }
      splitter.finish();
    } catch (LimitExceededException e) {
      stop(e);
    }
  }

  /**
   * Adds a finding that the stream itself does not show, such as a wrong HTTP header. It is weighed
   * like any other.
   *
   * @throws IllegalStateException after {@link #finish}
   */
  public void add(Finding finding) {
    requireUnfinished();
    log.add(finding, Place.NOWHERE);
  }

  /** Ends the stream, if it has not been ended yet, and returns the report. */
  public Report finish() {
    if (report == null) {
      try {
        if (failure == null && isStream) {
          stream().end();
        }
      } catch (LimitExceededException e) {
        stop(e);
      }
      if (stream != null) {
        stream.release();
      }
      long events = stream == null ? 0 : stream.cursor().count();
      report = new Report(log.result(source, events, isRequest, failure));
    }
    return report;
  }

  void read(Recording recording) {
    Reading reading = new Reading();
    try {
      recording.source().play(reading);
    } catch (LimitExceededException e) {
      stop(e);
    } catch (NotARecordingException | DecodingException e) {
      reading.broken(e);
    }
  }

  private final class Reading implements RecordingListener {
    @Override
    public FrameListener begin(RecordingReader reader) {
      if (reader.form() == Form.REQUEST) {
        isRequest = true;
        isStream = false;
        new RequestCheck(version, limits).judge(requireNonNull(reader.request()), policy, log);
        return frame -> {};
      }
      if (policy.judgesSender()) {
        for (SavedExchange exchange : reader.exchanges()) {
          new FrontEndCheck(version, limits).judge(exchange, log);
        }
      }
      if (request == null && reader.request() != null) {
        Pipeline pipeline = Pipeline.standard().withProtocolVersion(version).withLimits(limits);
        Admission saved = Admission.of(reader.request(), pipeline, limits);
        stream = new StreamCheck(log, policy, version, limits, saved.input());
        stream.requestWasMalformed(saved.fault() == null ? null : saved.fault().getMessage());
      }
      return new FrameCheck(stream(), reader.form().wireFormat(), limits, version, false);
    }

    @Override
    public void note(String note) {
      log.note(note);
    }

    @Override
    public void empty(Finding truncation) {
      stream().truncate(truncation);
    }

    @Override
    public void broken(AgUiException damage) {
      isStream = false; // What is missing from here on is no further fault.
      add(Finding.of(Rule.RECORDING_IS_READABLE, String.valueOf(damage.getMessage())));
    }
  }

  private StreamCheck stream() {
    if (stream == null) {
      stream = new StreamCheck(log, policy, version, limits, request);
    }
    return stream;
  }

  private void stop(LimitExceededException refusal) {
    failure = String.valueOf(refusal.getMessage());
    Finding finding = Finding.of(Rule.WITHIN_LIMITS, failure);
    log.add(finding, stream == null ? Place.NOWHERE : stream.cursor().unfinished());
  }

  private void requireUnfinished() {
    if (report != null) {
      throw new IllegalStateException("this check has finished; start another");
    }
  }
}
