package shop;

import dev.aguiwire.json.JsonObject;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.PartialToolCall;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.output.TokenUsage;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** Stands in for a provider's model. Like some real ones, it gives every call the same id. */
@Component
class ScriptedModel implements StreamingChatModel {
  @Override
  public void doChat(ChatRequest request, StreamingChatResponseHandler handler) {
    CompletableFuture.runAsync(() -> stream(reply(request), handler))
        .exceptionally(
            failure -> {
              handler.onError(failure);
              return null;
            });
  }

  private static AiMessage reply(ChatRequest request) {
    ChatMessage last = request.messages().get(request.messages().size() - 1);
    JsonObject lamp = JsonObject.EMPTY.with("item", "lamp");
    if (last instanceof ToolExecutionResultMessage result) {
      return result.toolName().equals("pick_colour")
          ? AiMessage.from(call("place_order", lamp.with("colour", result.text())))
          : AiMessage.from("Your order is " + result.text() + ".");
    }
    boolean canPick =
        request.toolSpecifications().stream().anyMatch(tool -> tool.name().equals("pick_colour"));
    for (var content : ((UserMessage) last).contents()) {
      if (content instanceof ImageContent picture && canPick) {
        String text = "That " + picture.image().mimeType() + " shows a lamp.";
        return AiMessage.from(text, List.of(call("pick_colour", lamp)));
      }
    }
    return AiMessage.from("Show me a picture.");
  }

  private static ToolExecutionRequest call(String name, JsonObject arguments) {
    return ToolExecutionRequest.builder()
        .id("call_0")
        .name(name)
        .arguments(arguments.toString())
        .build();
  }

  private static void stream(AiMessage reply, StreamingChatResponseHandler handler) {
    if (reply.text() != null) {
      List.of(reply.text().split("(?<= )")).forEach(handler::onPartialResponse);
    }
    for (ToolExecutionRequest call : reply.toolExecutionRequests()) {
      for (String piece : call.arguments().split("(?<=:)")) {
        handler.onPartialToolCall(
            PartialToolCall.builder()
                .index(0)
                .id(call.id())
                .name(call.name())
                .partialArguments(piece)
                .build());
      }
      handler.onCompleteToolCall(new CompleteToolCall(0, call));
    }
    handler.onCompleteResponse(
        ChatResponse.builder()
            .aiMessage(reply)
            .modelName("scripted")
            .tokenUsage(new TokenUsage(20, 5))
            .build());
  }
}
