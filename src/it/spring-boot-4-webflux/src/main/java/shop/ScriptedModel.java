package shop;

import dev.aguiwire.json.JsonObject;
import java.time.Duration;
import java.util.List;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.metadata.ChatResponseMetadata;
import org.springframework.ai.chat.metadata.DefaultUsage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.model.StreamingChatModel;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.content.Media;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;

/** Stands in for a provider's model. Like some real ones, it gives every call the same id. */
@Component
class ScriptedModel implements StreamingChatModel {
  @Override
  public Flux<ChatResponse> stream(Prompt prompt) {
    var totals = ChatResponseMetadata.builder().model("scripted").usage(new DefaultUsage(20, 5));
    return reply(prompt)
        .map(part -> new ChatResponse(List.of(new Generation(part))))
        .concatWithValues(new ChatResponse(List.of(), totals.build()))
        .delayElements(Duration.ofMillis(1));
  }

  private static Flux<AssistantMessage> reply(Prompt prompt) {
    JsonObject lamp = JsonObject.EMPTY.with("item", "lamp");
    if (prompt.getLastUserOrToolResponseMessage() instanceof ToolResponseMessage results) {
      var result = results.getResponses().get(0);
      return result.name().equals("pick_colour")
          ? call("place_order", lamp.with("colour", result.responseData()))
          : words("Your order is " + result.responseData() + ".");
    }
    List<Media> pictures = prompt.getUserMessage().getMedia();
    boolean canPick =
        ((ToolCallingChatOptions) prompt.getOptions())
            .getToolCallbacks().stream()
                .anyMatch(tool -> tool.getToolDefinition().name().equals("pick_colour"));
    if (pictures.isEmpty() || !canPick) {
      return words("Show me a picture.");
    }
    return words("That " + pictures.get(0).getMimeType() + " shows a lamp.")
        .concatWith(call("pick_colour", lamp));
  }

  private static Flux<AssistantMessage> words(String text) {
    return Flux.fromArray(text.split("(?<= )")).map(AssistantMessage::new);
  }

  private static Flux<AssistantMessage> call(String name, JsonObject arguments) {
    ToolCall call = new ToolCall("call_0", "function", name, arguments.toString());
    return Flux.just(AssistantMessage.builder().toolCalls(List.of(call)).build());
  }
}
