package dev.aguiwire.kit.endpoint;

import dev.aguiwire.event.EventType;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.ResumeStatus;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.kit.Skip;
import dev.aguiwire.kit.model.Prompt;
import dev.aguiwire.kit.model.Reply;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** A call to one of the agent's own tools, which it asks the user about. */
final class ApprovalScenarios {
  private static final Rule ASKS = Rule.of("asking-run-ends-in-interrupt");
  private static final Rule STAYS_OPEN = Rule.of("uncovered-interrupt-stays-open");
  private static final Rule USED_ONCE = Rule.of("approval-used-once");
  private static final int DEEPEST_SAMPLE = 8;

  private ApprovalScenarios() {}

  static void addTo(EndpointScenarios list) {
    list.add(
        "approval-asked",
        "a call that needs approval",
        1,
        trial -> ask(trial, true),
        ASKS,
        ToolScenarios.NO_MID_RUN_INPUT);
    list.add(
        "approval-unanswered",
        "a request that leaves the question unanswered",
        2,
        ApprovalScenarios::unanswered,
        STAYS_OPEN);
    list.add(
        "approval-repeated",
        "the same approval, sent twice",
        3,
        ApprovalScenarios::repeated,
        USED_ONCE);
  }

  /** Returns a run that ended with an interrupt. Only one scenario reports that it did not. */
  private static Answer ask(Trial trial, boolean judge) throws IOException {
    String tool = Objects.requireNonNull(trial.endpoint().approvalTool());
    Function<Prompt, Reply> reply =
        prompt ->
            prompt
                .tool(tool)
                .map(function -> sample(function.find("/parameters").orElse(JsonObject.EMPTY), 0))
                .map(
                    arguments -> new Reply().call(Request.word("call"), tool, arguments.toString()))
                .orElseGet(() -> Reply.of("No tool."));
    Answer answer =
        ToolScenarios.requireOffered(
            trial.send(trial.request(Trial.QUESTION, reply).asUrgent()), tool);
    if (judge) {
      ToolScenarios.requireEnded(trial, answer, "an approval");
    }
    if (!trial.readable(answer).transcript().openInterrupts().isEmpty()) {
      return answer;
    }
    if (hasResult(answer)) {
      throw new Skip("the call to " + Text.quote(tool) + " got a result, and nothing was asked");
    }
    if (judge && answer.succeeded()) {
      trial.fault(
          answer,
          ASKS,
          "the run stops before the call that needs approval, and reports success",
          "the outcome interrupt",
          answer.ending());
    }
    throw new Skip("the run raised no interrupt");
  }

  private static boolean hasResult(Answer answer) {
    return !answer.events(EventType.TOOL_CALL_RESULT).isEmpty()
        || answer.prompts().stream().anyMatch(prompt -> !prompt.messagesOf("tool").isEmpty());
  }

  private static void unanswered(Trial trial) throws IOException {
    Answer answer = trial.send(approving(trial, ask(trial, false)).without("resume"));
    if (answer.succeeded()) {
      // A producer that keeps nothing need not notice, unless it goes on to settle the call.
      Finding finding =
          Finding.of(
                  STAYS_OPEN,
                  hasResult(answer)
                      ? "a call is settled though its interrupt has no answer"
                      : "a run succeeds though an interrupt has no answer")
              .withSeverity(hasResult(answer) ? Severity.ERROR : Severity.WARNING);
      trial.fault(answer, finding, "a refusal, or the interrupt again", answer.ending());
    }
  }

  private static void repeated(Trial trial) throws IOException {
    Request approval = approving(trial, ask(trial, false));
    List<String> done = results(trial.readable(trial.send(approval)));
    if (done.isEmpty()) {
      throw new Skip("the approved call got no TOOL_CALL_RESULT, so a repeat would not show");
    }
    Answer again = trial.send(approval.with("runId", Request.newId()));
    if (results(again).stream().anyMatch(done::contains)) {
      trial.fault(
          again,
          USED_ONCE,
          "an approval works a second time",
          "no second result",
          "the same result again");
    }
  }

  /** Returns each result's call and content, less the digits in which two receipts may differ. */
  private static List<String> results(Answer answer) {
    return answer.events(EventType.TOOL_CALL_RESULT).stream()
        .map(
            event ->
                Json.text(event, "/toolCallId")
                    + " "
                    + event
                        .find("/content")
                        .orElse(event)
                        .toString()
                        .replaceAll("[0-9a-f-]*[0-9][0-9a-f-]*", ""))
        .toList();
  }

  private static Request approving(Trial trial, Answer asked) {
    List<ResumeEntry> entries = new ArrayList<>();
    for (Interrupt interrupt : asked.transcript().openInterrupts()) {
      JsonObject schema = interrupt.responseSchema();
      JsonValue yes = schema == null ? JsonObject.EMPTY : sample(schema, 0);
      yes = JsonObject.EMPTY.equals(yes) ? JsonObject.EMPTY.with("approved", true) : yes;
      entries.add(ResumeEntry.of(interrupt.id(), ResumeStatus.RESOLVED).withPayload(yes));
    }
    return trial.continuing(asked, asked.transcript(), entries);
  }

  /** Returns a value for a plain JSON Schema: its required members, with true for every flag. */
  private static JsonValue sample(JsonValue schema, int depth) {
    for (String given : List.of("/const", "/examples/0", "/enum/0")) {
      JsonValue value = schema.find(given).orElse(null);
      if (value != null) {
        return value;
      }
    }
    return switch (Json.text(schema, "/type") + Json.text(schema, "/type/0")) {
      case "string" -> JsonString.of("test");
      case "number", "integer" -> schema.find("/minimum").orElse(JsonNumber.of(1));
      case "boolean" -> JsonBoolean.TRUE;
      case "array" -> JsonArray.EMPTY;
      default -> depth < DEEPEST_SAMPLE ? sampleObject(schema, depth) : JsonObject.EMPTY;
    };
  }

  private static JsonObject sampleObject(JsonValue schema, int depth) {
    JsonObject.Builder object = JsonObject.builder();
    if (schema.find("/properties").orElse(schema) instanceof JsonObject properties) {
      properties.forEach(
          (name, member) -> {
            if (Json.list(schema, "/required").contains(JsonString.of(name))) {
              object.put(name, sample(member, depth + 1));
            }
          });
    }
    return object.build();
  }
}
