package dev.aguiwire.cli;

import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.internal.Text;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.PrettyJson;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.RunSummary;
import dev.aguiwire.stream.Transcript;
import java.io.IOException;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes a transcript for a person. Content is indented, so it cannot pass for a heading. */
final class TranscriptText {
  private final Appendable out;
  private final boolean colour;

  TranscriptText(Appendable out, boolean colour) {
    this.out = out;
    this.colour = colour;
  }

  void title(String source, boolean first) throws IOException {
    out.append(first ? "" : "\n");
    heading("== " + source, Words.BOLD, "");
  }

  void write(Transcript transcript) throws IOException {
    for (Message message : transcript.messages()) {
      message(message);
      out.append('\n');
    }
    if (!transcript.state().equals(JsonObject.EMPTY)) {
      heading("state", Words.BOLD, "");
      body(PrettyJson.text(transcript.state()));
      out.append('\n');
    }
    for (RunSummary run : transcript.runs()) {
      run(run);
    }
    for (Finding warning : transcript.warnings()) {
      heading(warning.toString(), Words.YELLOW, "");
    }
    if (transcript.rejection().isPresent()) {
      heading(transcript.rejection().get().toString(), Words.RED, "");
    }
  }

  private void message(Message message) throws IOException {
    String detail = message.id().value();
    if (message instanceof ToolMessage tool) {
      detail += ", for " + tool.toolCallId().value();
    } else if (message instanceof ActivityMessage activity) {
      detail += ", " + activity.activityType();
    }
    if (message.subagentRunId() != null) {
      detail += ", by subagent " + message.subagentRunId().value();
    }
    heading(message.role().value(), Words.BOLD, "(" + detail + ")");
    content(((JsonObject) Unbinder.toJson(message)).get("content"));
    if (message instanceof ToolMessage tool && tool.error() != null) {
      body("error: " + tool.error());
    }
    if (message instanceof AssistantMessage assistant && assistant.toolCalls() != null) {
      for (ToolCall call : assistant.toolCalls()) {
        String invocation = call.function().name() + "(" + call.function().arguments() + ")";
        body("-> " + invocation + "  [" + call.id().value() + "]");
      }
    }
  }

  private void content(@Nullable JsonValue content) throws IOException {
    if (content instanceof JsonString text) {
      body(text.value());
    } else if (content instanceof JsonArray parts) {
      for (JsonValue part : parts.elements()) {
        body(part instanceof JsonObject object ? part(object) : part.toString());
      }
    } else if (content != null) {
      body(PrettyJson.text(content));
    }
  }

  /** Inline data can run to megabytes, so a medium is shown by its type and where it is. */
  private static String part(JsonObject part) {
    if (!(part.get("source") instanceof JsonObject source)) {
      return text(part, "text");
    }
    String value = text(source, "value");
    boolean inline = text(source, "type").equals("data");
    String place = inline ? Words.count(value.length(), "character") : Text.shorten(value, 200);
    return "[" + (text(part, "type") + " " + text(source, "mimeType")).strip() + ": " + place + "]";
  }

  private static String text(JsonObject object, String member) {
    return object.get(member) instanceof JsonString string ? string.value() : "";
  }

  private void run(RunSummary run) throws IOException {
    RunOutcome outcome = run.outcome();
    boolean bad =
        List.of(RunOutcome.FAILED, RunOutcome.REJECTED, RunOutcome.TRUNCATED).contains(outcome);
    String style = outcome.equals(RunOutcome.SUCCESS) ? Words.GREEN : Words.YELLOW;
    String name = run.runId() == null ? "run" : "run " + run.runId().value();
    heading(name + ": " + outcome.id(), bad ? Words.RED : style, "");
    RunErrorEvent error = run.error();
    if (error != null) {
      body(error.message() + (error.code() == null ? "" : " (" + error.code() + ")"));
    }
    for (Interrupt interrupt : run.interrupts()) {
      String prompt = interrupt.message() == null ? "" : ": " + interrupt.message();
      body("asks for " + interrupt.reason() + prompt + "  [" + interrupt.id().value() + "]");
    }
    for (Object call : run.pendingToolCallIds()) {
      body("waits for the result of " + call);
    }
    if (run.result() != null) {
      body("result: " + run.result());
    }
    for (TokenUsage usage : run.usage()) {
      StringJoiner counts = new StringJoiner(", ", "usage: ", "");
      ((JsonObject) Unbinder.toJson(usage)).forEach((key, value) -> counts.add(key + " " + value));
      body(counts.toString());
    }
  }

  private void heading(String title, String style, String detail) throws IOException {
    out.append(Words.styled(Text.safe(title), style, colour));
    out.append(detail.isEmpty() ? "" : " " + Text.safe(detail)).append('\n');
  }

  private void body(String text) throws IOException {
    for (String line : text.lines().toList()) {
      out.append(line.isEmpty() ? "" : "  " + Text.safe(line.replace("\t", "    "))).append('\n');
    }
  }
}
