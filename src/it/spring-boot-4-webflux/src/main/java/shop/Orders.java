package shop;

import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.Tool;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.run.Approval;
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

  /** Shows the order in the shared state, and asks the user about its call. */
  static void propose(RunWriter run, ToolCallId call, String arguments) {
    JsonValue order = JsonValue.parse(arguments);
    run.updateState(state -> state.with("order", order).with("status", "proposed"));
    run.askApproval(call, "Place this order?");
  }

  /** Settles the orders that this request answers, and returns the result of each call. */
  static Map<ToolCall, String> settle(RunWriter run) {
    Map<ToolCall, String> results = new LinkedHashMap<>();
    for (Approval answer : run.approvals()) {
      String status = answer.isApproved() ? "placed" : "declined";
      if (answer.isApproved()) {
        // The order to place is this one: the request's state is only the client's word.
        run.updateState(state -> state.with("order", answer.arguments()));
      }
      run.toolResult(answer.call().id(), status);
      run.updateState(state -> state.with("status", status));
      results.put(answer.call(), status);
    }
    return results;
  }
}
