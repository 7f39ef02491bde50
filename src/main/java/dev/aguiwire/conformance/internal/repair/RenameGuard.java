package dev.aguiwire.conformance.internal.repair;

import dev.aguiwire.AgUiException;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.conformance.internal.recording.Replay;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Message;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds renaming back where it would harm a stream that a consumer accepts. It is the one repair
 * that makes a consumer act on what it ignored, and only the whole stream shows the effect.
 */
final class RenameGuard {
  private RenameGuard() {}

  /** Tells whether a consumer accepts the source, but after the plan would not, or not its text. */
  static boolean wouldHarm(RecordingSource source, RepairPlan plan) {
    Pipeline consumer = Pipeline.standard().withLimits(plan.limits());
    RepairPlan silent = plan.withListener((repair, entry, description) -> {});
    try {
      List<JsonValue> before = textIfAccepted(Replay.of(source, consumer));
      return before != null
          && !before.equals(
              textIfAccepted(
                  Replay.of(source, consumer.withMiddleware(() -> new RepairMiddleware(silent)))));
    } catch (AgUiException notAccepted) {
      return false;
    }
  }

  private static @Nullable List<JsonValue> textIfAccepted(Transcript transcript) {
    if (transcript.rejection().isPresent() || transcript.outcome().equals(RunOutcome.TRUNCATED)) {
      return null;
    }
    List<JsonValue> texts = new ArrayList<>();
    for (Message message : transcript.messages()) {
      if (Unbinder.toJson(message).find("/content").orElse(null) instanceof JsonString text
          && !text.value().isEmpty()) {
        texts.add(text);
      }
    }
    return texts;
  }
}
