package shop;

import dev.aguiwire.event.Interrupt;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.ResumeStatus;
import dev.aguiwire.input.Tool;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.run.RunWriter;
import java.util.LinkedHashMap;
import java.util.Map;

/** The server's own tool. It needs the user's approval, so a call to it spans two runs. */
final class Orders {
  static final Tool TOOL =
      Tool.of("place_order", "Orders an item in a colour.")
          .withParameters(
              JsonValue.parse(
                  """
                  {"type": "object",
                   "properties": {"item": {"type": "string"}, "colour": {"type": "string"}}}
                  """));

  private Orders() {}

  /** Shows the order in the shared state, and asks about it under the id of its call. */
  static void propose(RunWriter run, ToolCallId call, String arguments) {
    JsonValue order = JsonValue.parse(arguments);
    run.updateState(state -> state.with("order", order).with("status", "proposed"));
    run.interrupt(
        Interrupt.of(call.value(), "approval")
            .withMessage("Place this order?")
            .withToolCallId(call));
  }

  /** Settles the orders that this request answers, and returns the result of each call. */
  static Map<ToolCall, String> settle(RunWriter run) {
    Map<ToolCall, String> results = new LinkedHashMap<>();
    for (Message message : run.history()) {
      if (message instanceof AssistantMessage assistant) {
        for (ToolCall call : assistant.toolCallsOrEmpty()) {
          run.resumeEntry(call.id().value())
              .ifPresent(answer -> results.put(call, settle(run, call, answer)));
        }
      }
    }
    return results;
  }

  private static String settle(RunWriter run, ToolCall call, ResumeEntry answer) {
    boolean approved =
        answer.status().equals(ResumeStatus.RESOLVED) && JsonBoolean.TRUE.equals(answer.payload());
    String status = approved ? "placed" : "declined";
    run.toolResult(call.id(), status);
    run.updateState(state -> state.with("status", status));
    return status;
  }
}
