package dev.aguiwire.cli;

import dev.aguiwire.conformance.internal.report.FindingJson;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.RunSummary;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.stream.Transcript;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One recording's entry in {@code agui replay --format json}. */
final class TranscriptJson {
  private TranscriptJson() {}

  /** A well-formed RUN_ERROR is accepted; a rejected or truncated stream is not. */
  static boolean isAccepted(Transcript transcript) {
    return transcript.rejection().isEmpty() && !transcript.outcome().equals(RunOutcome.TRUNCATED);
  }

  static JsonObject of(String source, Transcript transcript) {
    JsonObject.Builder json =
        JsonObject.builder()
            .put("source", source)
            .put("accepted", isAccepted(transcript))
            .put("messages", Unbinder.toJson(transcript.messages()))
            .put("state", transcript.state())
            .put(
                "runs", JsonArray.of(transcript.runs().stream().map(TranscriptJson::run).toList()));
    transcript.rejection().ifPresent(finding -> json.put("rejection", FindingJson.of(finding)));
    if (!transcript.warnings().isEmpty()) {
      List<JsonObject> warnings =
          transcript.warnings().stream()
              .map(warning -> FindingJson.of(warning.withSeverity(Severity.WARNING)))
              .toList();
      json.put("warnings", JsonArray.of(warnings));
    }
    return json.build();
  }

  private static JsonObject run(RunSummary run) {
    JsonObject.Builder json = JsonObject.builder();
    putText(json, "threadId", run.threadId());
    putText(json, "runId", run.runId());
    putText(json, "parentRunId", run.parentRunId());
    json.put("outcome", run.outcome().id());
    if (run.result() != null) {
      json.put("result", run.result());
    }
    putList(json, "usage", run.usage());
    putList(json, "interrupts", run.interrupts());
    putList(json, "pendingToolCallIds", run.pendingToolCallIds());
    RunErrorEvent error = run.error();
    if (error != null) {
      JsonObject.Builder described = JsonObject.builder().put("message", error.message());
      putText(described, "code", error.code());
      json.put("error", described.build());
    }
    return json.build();
  }

  private static void putText(JsonObject.Builder json, String name, @Nullable Object value) {
    if (value != null) {
      json.put(name, value.toString());
    }
  }

  private static void putList(JsonObject.Builder json, String name, List<?> values) {
    if (!values.isEmpty()) {
      json.put(name, Unbinder.toJson(values));
    }
  }
}
