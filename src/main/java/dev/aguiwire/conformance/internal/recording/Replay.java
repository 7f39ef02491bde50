package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.AgUiException;
import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameListener;
import dev.aguiwire.codec.internal.framing.FrameParser;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.InvalidInputException;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.PipelineSession;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.TranscriptListener;

/** Feeds a recording's frames to a pipeline. */
public final class Replay implements FrameListener {
  /** The transcript has the warnings, so they are not logged as well. */
  private static final TranscriptListener QUIET =
      new TranscriptListener() {
        @Override
        public void onWarning(Finding warning) {}
      };

  private final PipelineSession session;
  private final WireFormat format;
  private final Limits limits;

  private Replay(PipelineSession session, WireFormat format, Limits limits) {
    this.session = session;
    this.format = format;
    this.limits = limits;
  }

  public static Transcript of(RecordingSource recording, Pipeline pipeline) {
    try (RecordingReader reader = recording.open()) {
      SavedRequest request = reader.request();
      PipelineSession session =
          request == null
              ? pipeline.open(QUIET)
              : pipeline.open(start(request, pipeline, recording.limits()), QUIET);
      if (reader.form() == Form.EMPTY || reader.form() == Form.REQUEST) {
        String what = reader.form() == Form.EMPTY ? "empty" : "a request, with no events";
        session.reject(Finding.of(Rule.RUN_ENDS_WITH_TERMINAL_EVENT, "the file is " + what));
      }
      try {
        reader.read(new Replay(session, reader.form().wireFormat(), recording.limits()));
      } catch (SyntaxException brokenContainer) {
        session.reject(Finding.of(Rule.RECORDING_IS_READABLE, brokenContainer.detail()));
      }
      return session.finish();
    }
  }

  @Override
  public void frame(Frame frame) {
    if (frame.cutOff() && isIncomplete(frame)) {
      session.markCutOff();
    } else {
      session.acceptFrame(format, frame.buffer(), frame.offset(), frame.length(), frame.line());
    }
  }

  private boolean isIncomplete(Frame frame) {
    try {
      parser(format, limits).parse(frame);
      return false;
    } catch (SyntaxException fault) {
      return fault.isCutOff();
    }
  }

  private static Transcript start(SavedRequest request, Pipeline pipeline, Limits limits) {
    try {
      return Transcript.of(
          pipeline.admit(
              parser(WireFormat.JSON_LINES, limits).parse(request.frame()), warning -> {}));
    } catch (SyntaxException | InvalidInputException e) {
      throw new AgUiException("the request in " + request.source() + ": " + e.getMessage(), e);
    }
  }

  private static FrameParser parser(WireFormat format, Limits limits) {
    return new FrameParser(format, limits, ProtocolVersion.V1_0);
  }
}
