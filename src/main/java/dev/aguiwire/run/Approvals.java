package dev.aguiwire.run;

import static dev.aguiwire.internal.Text.quote;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.ResumeStatus;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.run.ApprovalSigner.Question;
import dev.aguiwire.run.internal.writer.Diagnostics;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One run's questions about calls, and its request's answers. Used under the run's lock. */
final class Approvals {
  private static final String REASON = "tool_call";
  private static final JsonObject ANSWER_SCHEMA =
      (JsonObject)
          JsonValue.parse(
              """
              {"type": "object",
               "properties": {"approved": {"type": "boolean"},
                              "editedArgs": {"type": "object"},
                              "reason": {"type": "string"}},
               "required": ["approved"]}
              """);

  private record Sent(String name, StringBuilder arguments) {}

  private final RunAgentInput input;
  private final @Nullable ApprovalSigner signer;
  private final @Nullable Duration timeout;

  /** The text of this run's calls as the client will send it back, until they have a result. */
  private final Map<ToolCallId, Sent> sent = new HashMap<>();

  private final Set<ToolCallId> asked = new HashSet<>();
  private @Nullable List<Approval> answers;

  Approvals(RunAgentInput input, @Nullable ApprovalSigner signer, @Nullable Duration timeout) {
    this.input = input;
    this.signer = signer;
    this.timeout = timeout;
  }

  /** Takes note of an event that the run has sent. */
  void note(Event event) {
    if (signer == null) {
      return;
    }
    if (event instanceof ToolCallStartEvent start) {
      sent.putIfAbsent(start.toolCallId(), new Sent(start.toolCallName(), new StringBuilder()));
    } else if (event instanceof ToolCallArgsEvent piece) {
      Sent call = sent.get(piece.toolCallId());
      if (call != null) {
        call.arguments().append(piece.delta());
      }
    } else if (event instanceof ToolCallResultEvent result) {
      sent.remove(result.toolCallId());
    } else if (event instanceof MessagesSnapshotEvent snapshot) {
      Map<ToolCallId, ToolCall> restated = callsIn(snapshot.messages());
      sent.replaceAll(
          (id, before) -> {
            ToolCall call = restated.get(id);
            return call == null
                ? before
                : new Sent(call.function().name(), new StringBuilder(call.function().arguments()));
          });
    }
  }

  /** Returns the interrupt that asks about a call, or throws and changes nothing. */
  Interrupt ask(ToolCallId id, String message) {
    if (signer == null) {
      throw new IllegalStateException(
          "nothing would vouch for the answer: run the agent on an AgentHost, or with"
              + " RunOptions.withApprovalKey");
    }
    // A call in the request is the client's word, and signing it would let a client invent one.
    Sent text = sent.get(id);
    if (text == null) {
      throw new IllegalArgumentException(
          "this run has made no call " + quote(id.value()) + " that waits for a result");
    }
    ToolCall call = ToolCall.of(id, FunctionCall.of(text.name(), text.arguments().toString()));
    try {
      argumentsOf(call);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "the arguments of call " + quote(id.value()) + " are not JSON: " + e.getMessage(), e);
    }
    if (!asked.add(id)) {
      throw new IllegalArgumentException("call " + quote(id.value()) + " was asked about already");
    }
    Instant expiresAt =
        timeout == null ? null : Instant.now().plus(timeout).truncatedTo(ChronoUnit.MILLIS);
    return Interrupt.of(signer.sign(input.threadId(), call, expiresAt), REASON)
        .withMessage(message)
        .withToolCallId(id)
        .withResponseSchema(ANSWER_SCHEMA)
        .withExpiresAt(expiresAt == null ? null : expiresAt.toString());
  }

  /** Returns the request's answers, for the calls that can still be given a result. */
  List<Approval> answers(Predicate<ToolCallId> isAnswerable) {
    if (answers == null) {
      answers = readAnswers(isAnswerable);
    }
    return answers.stream().filter(answer -> isAnswerable.test(answer.call().id())).toList();
  }

  private List<Approval> readAnswers(Predicate<ToolCallId> isAnswerable) {
    if (input.resumeOrEmpty().isEmpty()) {
      return List.of();
    }
    Map<ToolCallId, ToolCall> calls = callsIn(input.messages());
    Map<ToolCallId, Approval> read = new LinkedHashMap<>();
    Set<ToolCallId> tried = new HashSet<>();
    int ignored = 0;
    for (ResumeEntry entry : input.resumeOrEmpty()) {
      Question question = Question.in(entry.interruptId());
      if (question != null) {
        ToolCall call = calls.get(question.call());
        // One try for each call, or many entries would have long arguments hashed many times.
        if (call != null
            && signer != null
            && tried.add(call.id())
            && isAnswerable.test(call.id())
            && signer.verifies(question, input.threadId(), call)) {
          read.put(call.id(), read(entry, question, call));
        } else {
          ignored++;
        }
      }
    }
    if (ignored > 0) {
      Diagnostics.warn(
          "Ignored "
              + ignored
              + " approvals in run "
              + quote(input.runId().value())
              + ": the call is missing, changed or answered, or it was not signed for this thread"
              + " with this key");
    }
    return List.copyOf(read.values());
  }

  private static Approval read(ResumeEntry entry, Question question, ToolCall call) {
    if (!entry.status().equals(ResumeStatus.RESOLVED)) {
      return new Approval(call, false, null, null);
    }
    if (question.hasExpired(Instant.now())) {
      return unusable(call, "came after the question had expired");
    }
    if (!(entry.payload() instanceof JsonObject payload)
        || !(payload.get("approved") instanceof JsonBoolean approved)) {
      return unusable(call, "is not an object with the boolean \"approved\"");
    }
    String reason = payload.get("reason") instanceof JsonString text ? text.value() : null;
    JsonValue edited = payload.get("editedArgs");
    if (!approved.value() || edited == null || edited instanceof JsonNull) {
      return new Approval(call, approved.value(), null, reason);
    }
    if (!(edited instanceof JsonObject)) {
      return unusable(call, "has \"editedArgs\" that are not an object");
    }
    return new Approval(call, true, edited.equals(argumentsOf(call)) ? null : edited, reason);
  }

  private static Approval unusable(ToolCall call, String why) {
    Diagnostics.warn("Call " + quote(call.id().value()) + " counts as refused: the answer " + why);
    return new Approval(call, false, null, null);
  }

  static JsonValue argumentsOf(ToolCall call) {
    String text = call.function().arguments();
    return text.isBlank() ? JsonObject.EMPTY : JsonValue.parse(text);
  }

  /** Of two calls with one id the later counts, as it does for a result. */
  private static Map<ToolCallId, ToolCall> callsIn(List<Message> messages) {
    Map<ToolCallId, ToolCall> calls = new HashMap<>();
    for (Message message : messages) {
      if (message instanceof AssistantMessage assistant) {
        assistant.toolCallsOrEmpty().forEach(call -> calls.put(call.id(), call));
      }
    }
    return calls;
  }
}
