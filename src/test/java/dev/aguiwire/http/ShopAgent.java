package dev.aguiwire.http;

import dev.aguiwire.event.Interrupt;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.ResumeStatus;
import dev.aguiwire.input.Tool;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.message.DataSource;
import dev.aguiwire.message.ImagePart;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.TextPart;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunWriter;

/** The agent that three-turns.mjs expects: an image, a front-end tool, state and an interrupt. */
final class ShopAgent implements Agent {
  static final Tool PICK_COLOUR = Tool.of("pick_colour", "Lets the user pick a colour.");
  static final MessageContent PICTURE =
      MessageContent.of(
          TextPart.of("I want one."), ImagePart.of(DataSource.of("AA==", "image/png")));

  @Override
  public void run(RunWriter run) {
    Message last = run.input().messages().get(run.input().messages().size() - 1);
    JsonObject lamp = JsonObject.EMPTY.with("item", "lamp");
    if (last instanceof UserMessage user) {
      DataSource image = (DataSource) ((ImagePart) user.content().parts().get(1)).source();
      run.text("That " + image.mimeType() + " shows a lamp.");
      run.toolCall("call_0", PICK_COLOUR.name(), lamp.toString());
    } else if (last instanceof ToolMessage colour) {
      JsonObject order = lamp.with("colour", colour.content().text());
      ToolCallId call = run.toolCall("call_0", "place_order", order.toString());
      run.updateState(state -> state.with("order", order).with("status", "proposed"));
      run.interrupt(Interrupt.of(call.value(), "approval").withToolCallId(call));
    } else {
      ResumeEntry answer = run.input().resumeOrEmpty().get(0);
      String status = answer.status().equals(ResumeStatus.RESOLVED) ? "placed" : "declined";
      run.toolResult(answer.interruptId().value(), status);
      run.updateState(state -> state.with("status", status));
      run.text("Your order is " + status + ".");
    }
  }
}
