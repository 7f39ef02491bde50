package dev.aguiwire.conformance.internal.repair;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameListener;
import dev.aguiwire.codec.internal.framing.FrameParser;
import dev.aguiwire.conformance.Repair;
import dev.aguiwire.conformance.internal.recording.Form;
import dev.aguiwire.conformance.internal.recording.RecordingReader;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.conformance.internal.recording.SavedRequest;
import dev.aguiwire.conformance.internal.recording.Spool;
import dev.aguiwire.internal.Text;
import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs a recording's frames through the stages. */
public final class RecordingRepair implements FrameListener {
  private final RepairPlan plan;
  private final boolean rewrites;
  private final Stage first;
  private final FrameParser parser;
  private boolean watchesLineEndings;
  private long index;

  private RecordingRepair(Form form, RepairPlan plan, @Nullable Stage out) {
    this.plan = plan;
    this.rewrites = out != null;
    this.first = new RepairChain(plan, out != null ? out : entry -> {});
    this.parser = new FrameParser(form.wireFormat(), plan.limits(), Shape.NEWEST_VERSION);
    this.watchesLineEndings = form == Form.SSE && plan.has(Repair.USE_LF);
  }

  /** Writes the fixed recording, or the source byte for byte if a trial finds nothing to fix. */
  public static void write(RecordingSource given, RepairPlan asked, OutputStream out)
      throws IOException {
    try (Spool spool = new Spool()) {
      RecordingSource source = given.rereadable(spool);
      RepairPlan plan = harmless(asked, source);
      if (needsRepair(source, plan)) {
        run(source, noting(plan, source, plan.listener()), out);
      } else {
        try (InputStream in = source.bytes().open()) {
          in.transferTo(out);
        }
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static RepairPlan harmless(RepairPlan plan, RecordingSource source) {
    Set<Repair> others = new HashSet<>(plan.chosen());
    boolean harms =
        others.remove(Repair.RENAME_SNAKE_CASE)
            && needsRepair(source, plan.withRepairs(Set.of(Repair.RENAME_SNAKE_CASE)))
            && RenameGuard.wouldHarm(source, plan);
    if (!harms) {
      return plan;
    }
    source
        .notes()
        .accept(
            "warning: left out rename-snake-case, since a client would then fail on the stream or show other text");
    return plan.withRepairs(others);
  }

  /** Returns the plan with its changes told to a listener, and what it withholds to the source. */
  private static RepairPlan noting(
      RepairPlan plan, RecordingSource source, RepairPlan.Listener changes) {
    return plan.withListener(
        new RepairPlan.Listener() {
          @Override
          public void changed(Repair repair, StagedEvent entry, String description) {
            changes.changed(repair, entry, description);
          }

          @Override
          public void withheld(String description) {
            source.notes().accept("warning: " + description);
          }
        });
  }

  private static boolean needsRepair(RecordingSource source, RepairPlan plan) {
    RepairPlan trial =
        noting(
            plan,
            source,
            (repair, entry, description) -> {
              throw new FirstChange();
            });
    try {
      run(source, trial, null);
      return false;
    } catch (FirstChange found) {
      return true;
    }
  }

  /** With no {@code out}, this is a trial that writes nothing. */
  private static void run(RecordingSource source, RepairPlan plan, @Nullable OutputStream out) {
    List<RecordingRepair> begun = new ArrayList<>();
    source.play(
        reader -> {
          if (reader.form() == Form.REQUEST) {
            throw new AgUiException("it is a request body, and only streams are repaired");
          }
          begun.add(
              out == null
                  ? new RecordingRepair(reader.form(), plan, null)
                  : new RecordingRepair(
                      reader.form(),
                      withInput(plan, reader.request()),
                      new RepairedRecording(reader, plan, out)));
          return begun.get(0);
        });
    begun.get(0).first.end();
  }

  private static RepairPlan withInput(RepairPlan plan, @Nullable SavedRequest saved) {
    if (saved == null || !plan.request().isEmpty()) {
      return plan;
    }
    FrameParser parser =
        new FrameParser(Form.JSON.wireFormat(), plan.limits(), Shape.NEWEST_VERSION);
    return parse(parser, saved.frame()) instanceof JsonObject request
        ? new RepairPlan(plan.chosen(), request, plan.limits(), plan.listener())
        : plan;
  }

  @Override
  public void frame(Frame frame) {
    boolean done = RecordingReader.isDone(frame);
    StagedEvent entry =
        StagedEvent.of(done ? null : parse(parser, frame), frame.copy(), index, frame.line());
    index += done ? 0 : 1;
    if (watchesLineEndings && frame.sawCarriageReturn()) {
      watchesLineEndings = false;
      plan.listener().changed(Repair.USE_LF, entry, "ended this line and all others with LF");
    }
    if (done && plan.has(Repair.DROP_DONE)) {
      plan.listener().changed(Repair.DROP_DONE, entry, "dropped [DONE]");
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
}
