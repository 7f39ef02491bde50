package shop;

import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunWriter;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.model.StreamingChatModel;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.stereotype.Component;

/**
 * Drives a Spring AI model. It runs on a thread of its own, never an event loop, so it may wait.
 */
@Component
class ShopAgent implements Agent {
  private final StreamingChatModel model;

  ShopAgent(StreamingChatModel model) {
    this.model = model;
  }

  @Override
  public void run(RunWriter run) {
    List<Message> messages = Prompts.messages(run.history());
    Orders.settle(run)
        .forEach(
            (call, result) ->
                messages.add(Prompts.result(call.id().value(), call.function().name(), result)));
    var tools = Stream.concat(Stream.of(Orders.TOOL), run.input().toolsOrEmpty().stream());
    var options =
        ToolCallingChatOptions.builder().toolCallbacks(tools.map(Prompts::tool).toList()).build();

    // Closing the stream cancels the model's request, also when the run is cancelled.
    try (Stream<ChatResponse> chunks = model.stream(new Prompt(messages, options)).toStream()) {
      ChatResponse last = null;
      for (ChatResponse chunk : (Iterable<ChatResponse>) chunks::iterator) {
        chunk.getResults().stream().map(Generation::getOutput).forEach(part -> write(part, run));
        last = chunk;
      }
      if (last != null) {
        Usage tokens = last.getMetadata().getUsage();
        run.usage(
            TokenUsage.of()
                .withModel(last.getMetadata().getModel())
                .withInputTokens(tokens.getPromptTokens())
                .withOutputTokens(tokens.getCompletionTokens()));
      }
    }
  }

  private static void write(AssistantMessage part, RunWriter run) {
    if (part.getText() != null) {
      run.text(part.getText());
    }
    for (AssistantMessage.ToolCall call : part.getToolCalls()) {
      ToolCallId id = run.toolCall(call.id(), call.name(), call.arguments());
      if (call.name().equals(Orders.TOOL.name())) {
        Orders.propose(run, id, call.arguments());
      }
    }
  }
}
