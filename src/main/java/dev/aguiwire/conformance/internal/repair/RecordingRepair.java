package dev.aguiwire.conformance.internal.repair;

import dev.aguiwire.AgUiException;
import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameListener;
import dev.aguiwire.codec.internal.framing.FrameParser;
import dev.aguiwire.conformance.internal.recording.Form;
import dev.aguiwire.conformance.internal.recording.RecordingReader;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.conformance.internal.recording.SavedRequest;
import dev.aguiwire.conformance.internal.recording.Spool;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Runs a recording's frames through the stages. */
public final class RecordingRepair implements FrameListener {
  private final Plan plan;
  private final boolean rewrites;
  private final Stage first;
  private final FrameParser parser;
  private boolean watchesLineEndings;
  private long index;

  private RecordingRepair(Form form, Plan plan, Stage out) {
    this.plan = plan;
    this.rewrites = !(out instanceof Nowhere);
    this.first = Stages.before(out, plan);
    this.parser = new FrameParser(form.wireFormat(), plan.limits(), ProtocolVersion.V1_1);
    this.watchesLineEndings = form == Form.SSE && plan.has(Mend.USE_LF);
  }

  /** Writes the mended recording, or the source byte for byte if a trial finds nothing to mend. */
  public static void write(RecordingSource given, Plan plan, OutputStream out) throws IOException {
    try (Spool spool = new Spool()) {
      RecordingSource source = given.rereadable(spool);
      if (needsMending(source, plan)) {
        try (RecordingReader reader = source.open()) {
          Plan informed = withInput(plan, reader.request());
          run(reader, informed, new MendedRecording(reader, plan, out));
        }
      } else {
        try (InputStream in = source.bytes().open()) {
          in.transferTo(out);
        }
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static boolean needsMending(RecordingSource source, Plan plan) {
    Plan trial =
        new Plan(
            plan.chosen(),
            plan.request(),
            plan.limits(),
            (mend, entry, description) -> {
              throw new FirstChange();
            });
    try (RecordingReader reader = source.open()) {
      if (reader.form() == Form.REQUEST) {
        throw new AgUiException("it is a request body, and only streams are repaired");
      }
      run(reader, trial, new Nowhere());
      return false;
    } catch (FirstChange found) {
      return true;
    }
  }

  private static void run(RecordingReader reader, Plan plan, Stage out) {
    RecordingRepair repair = new RecordingRepair(reader.form(), plan, out);
    reader.read(repair);
    repair.first.end();
  }

  private static Plan withInput(Plan plan, @Nullable SavedRequest saved) {
    if (saved == null || !plan.request().isEmpty()) {
      return plan;
    }
    FrameParser parser =
        new FrameParser(Form.JSON.wireFormat(), plan.limits(), ProtocolVersion.V1_1);
    return parse(parser, saved.frame()) instanceof JsonObject request
        ? new Plan(plan.chosen(), request, plan.limits(), plan.log())
        : plan;
  }

  @Override
  public void frame(Frame frame) {
    boolean done = RecordingReader.isDone(frame);
    Entry entry = Entry.of(done ? null : parse(parser, frame), frame.copy(), index, frame.line());
    index += done ? 0 : 1;
    if (watchesLineEndings && frame.sawCarriageReturn()) {
      watchesLineEndings = false;
      plan.log().changed(Mend.USE_LF, entry, "ended this line and all others with LF");
    }
    if (done && plan.has(Mend.DROP_DONE)) {
      plan.log().changed(Mend.DROP_DONE, entry, "dropped [DONE]");
    } else {
      first.accept(entry);
    }
  }

  @Override
  public void strayLine(long line, String text) {
    if (rewrites) {
      throw new AgUiException(
          "line "
              + line
              + " is not part of any event, and a repair would lose it: "
              + Text.quote(text)
              + "; put \"data: \" before it, or remove it");
    }
  }

  /** A frame that cannot be read is not ours to guess at, and goes through as it is. */
  private static @Nullable JsonValue parse(FrameParser parser, Frame frame) {
    try {
      return parser.parse(frame);
    } catch (SyntaxException e) {
      return null;
    }
  }

  /** Ends the trial, which has then learnt all that it is for. */
  private static final class FirstChange extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private static final class Nowhere implements Stage {
    @Override
    public void accept(Entry entry) {}

    @Override
    public void end() {}
  }
}
