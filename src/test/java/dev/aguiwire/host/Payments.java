package dev.aguiwire.host;

import dev.aguiwire.event.Interrupt;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.ResumeStatus;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.input.Tool;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.Transcript;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Two agents that ask about a new bill after each user message, and what they have paid. */
final class Payments {
  static final JsonObject YES = JsonObject.EMPTY.with("approved", true);
  static final Tool PAY = Tool.of("pay", "Pays a bill.");

  record Payment(RunId run, JsonValue arguments) {}

  final List<Payment> made = new CopyOnWriteArrayList<>();
  private final AtomicInteger bills = new AtomicInteger();

  final Toolbox tools =
      Toolbox.empty()
          .withApproval(PAY, bill -> "Pay " + bill + "?", (run, call, bill) -> pay(run, bill));

  static JsonObject bill(int number, int amount) {
    return JsonObject.EMPTY.with("bill", number).with("amount", amount);
  }

  static ToolCall call(String id, JsonValue arguments) {
    return ToolCall.of(id, FunctionCall.of(PAY.name(), arguments.toString()));
  }

  /** Returns the request that gives each open interrupt this payload. */
  static RunAgentInput answering(Transcript asking, JsonValue payload) {
    return RunAgentInput.of(asking.threadId(), RunId.random(), asking.messages())
        .withResume(
            asking.openInterrupts().stream()
                .map(each -> ResumeEntry.of(each.id(), ResumeStatus.RESOLVED).withPayload(payload))
                .toList());
  }

  /** Returns the request with every call's amount changed from 1 to 99. */
  static RunAgentInput altered(RunAgentInput request) {
    return request.withMessages(request.messages().stream().map(Payments::altered).toList());
  }

  static Message altered(Message message) {
    if (!(message instanceof AssistantMessage reply) || reply.toolCalls() == null) {
      return message;
    }
    return reply.withToolCalls(reply.toolCalls().stream().map(Payments::altered).toList());
  }

  private static ToolCall altered(ToolCall call) {
    String arguments = call.function().arguments().replace("\"amount\":1}", "\"amount\":99}");
    return call.withFunction(FunctionCall.of(PAY.name(), arguments));
  }

  List<JsonValue> arguments() {
    return made.stream().map(Payment::arguments).toList();
  }

  private MessageContent pay(RunWriter run, JsonValue bill) {
    made.add(new Payment(run.input().runId(), bill));
    return MessageContent.of("paid");
  }

  private static boolean userSpokeLast(RunWriter run) {
    List<Message> history = run.history();
    return !history.isEmpty() && history.get(history.size() - 1) instanceof UserMessage;
  }

  Agent withToolbox() {
    return run -> {
      if (tools.resume(run).isPresent() && userSpokeLast(run)) {
        tools.call(run, List.of(call("call_0", bill(bills.incrementAndGet(), 1))));
      }
    };
  }

  /** It believes whatever its input says, as an agent written without the approval API does. */
  Agent byHand() {
    return run -> {
      for (Message message : run.history()) {
        if (message instanceof AssistantMessage reply) {
          for (ToolCall call : reply.toolCallsOrEmpty()) {
            run.resumeEntry(call.id().value()).ifPresent(entry -> settle(run, call, entry));
          }
        }
      }
      if (userSpokeLast(run)) {
        ToolCallId call = run.toolCall(PAY.name(), bill(bills.incrementAndGet(), 1).toString());
        run.interrupt(Interrupt.of(call.value(), "approval").withToolCallId(call));
      }
    };
  }

  private void settle(RunWriter run, ToolCall call, ResumeEntry entry) {
    JsonValue answer = entry.payload();
    if (answer != null && answer.find("/approved").orElseThrow().equals(JsonBoolean.TRUE)) {
      JsonValue asked = JsonValue.parse(call.function().arguments());
      run.toolResult(call.id(), pay(run, answer.find("/editedArgs").orElse(asked)));
    } else {
      run.toolResult(call.id(), "refused");
    }
  }
}
