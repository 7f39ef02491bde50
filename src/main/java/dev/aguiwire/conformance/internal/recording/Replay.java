package dev.aguiwire.conformance.internal.recording;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.AgUiException;
import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameListener;
import dev.aguiwire.codec.internal.framing.FrameParser;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.PipelineSession;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.TranscriptListener;
import org.jspecify.annotations.Nullable;

/** Feeds a recording's frames to a pipeline. */
public final class Replay implements RecordingListener, FrameListener {
  /** The transcript has the warnings, so they are not logged as well. */
  private static final TranscriptListener QUIET =
      new TranscriptListener() {
        @Override
        public void onWarning(Finding warning) {}
      };

  private final Pipeline pipeline;
  private final Limits limits;
  private @Nullable PipelineSession session;
  private @Nullable RecordingReader reader;
  private WireFormat format = WireFormat.SSE;

  private Replay(Pipeline pipeline, Limits limits) {
    this.pipeline = pipeline;
    this.limits = limits;
  }

  public static Transcript of(RecordingSource recording, Pipeline pipeline) {
    Replay replay = new Replay(pipeline, recording.limits());
    recording.play(replay);
    return replay.session().finish();
  }

  @Override
  public FrameListener begin(RecordingReader reader) {
    Admission request = Admission.of(reader.request(), pipeline, limits);
    if (request.fault() != null) {
      throw request.fault();
    }
    RunAgentInput input = request.input();
    session = input == null ? pipeline.open(QUIET) : pipeline.open(Transcript.of(input), QUIET);
    this.reader = reader;
    format = reader.form().wireFormat();
    if (reader.form() == Form.REQUEST) {
      empty(Finding.of(Rule.RUN_ENDS_WITH_TERMINAL_EVENT, "the file is a request, with no events"));
    }
    return this;
  }

  @Override
  public void empty(Finding truncation) {
    session().reject(truncation);
  }

  @Override
  public void broken(AgUiException damage) {
    session().reject(Finding.of(Rule.RECORDING_IS_READABLE, String.valueOf(damage.getMessage())));
  }

  @Override
  public void frame(Frame frame) {
    if (frame.cutOff() && isIncomplete(frame)) {
      session().markCutOff();
    } else {
      session().acceptFrame(format, frame.buffer(), frame.offset(), frame.length(), frame.line());
    }
  }

  @Override
  public void strayLine(long line, String text) {
    requireNonNull(reader).noteStrayLine(line, text);
  }

  private boolean isIncomplete(Frame frame) {
    try {
      new FrameParser(format, limits, ProtocolVersion.V1_0).parse(frame);
      return false;
    } catch (SyntaxException fault) {
      return fault.isCutOff();
    }
  }

  private PipelineSession session() {
    return requireNonNull(session);
  }
}
