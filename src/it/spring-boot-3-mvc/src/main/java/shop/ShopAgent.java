package shop;

import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.run.ToolCallScope;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.PartialToolCall;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Drives a LangChain4j model, whose callbacks come on a thread of its own. */
@Component
class ShopAgent implements Agent {
  private final StreamingChatModel model;

  ShopAgent(StreamingChatModel model) {
    this.model = model;
  }

  @Override
  public void run(RunWriter run) {
    List<ChatMessage> messages = Prompts.messages(run.history());
    Orders.settle(run)
        .forEach(
            (call, result) ->
                messages.add(
                    ToolExecutionResultMessage.from(
                        call.id().value(), call.function().name(), result)));
    var tools = Stream.concat(Stream.of(Orders.TOOL), run.input().toolsOrEmpty().stream());
    run.keepOpen();
    model.chat(
        ChatRequest.builder()
            .messages(messages)
            .toolSpecifications(tools.map(Prompts::tool).toList())
            .build(),
        new Reply(run));
  }

  private static final class Reply implements StreamingChatResponseHandler {
    private final RunWriter run;
    private final Map<Integer, ToolCallScope> calls = new ConcurrentHashMap<>();

    Reply(RunWriter run) {
      this.run = run;
    }

    @Override
    public void onPartialResponse(PartialResponse part, PartialResponseContext context) {
      if (run.isCancelled()) {
        context.streamingHandle().cancel();
      } else {
        run.text(part.text());
      }
    }

    @Override
    public void onPartialResponse(String text) {
      run.text(text);
    }

    @Override
    public void onPartialToolCall(PartialToolCall part) {
      calls
          .computeIfAbsent(part.index(), index -> run.openToolCall(part.id(), part.name()))
          .append(part.partialArguments());
    }

    @Override
    public void onCompleteToolCall(CompleteToolCall complete) {
      ToolExecutionRequest request = complete.toolExecutionRequest();
      ToolCallScope call = calls.remove(complete.index());
      if (call == null) {
        // Some providers send a call whole.
        call = run.openToolCall(request.id(), request.name());
        call.append(request.arguments());
      }
      call.close();
      if (request.name().equals(Orders.TOOL.name())) {
        Orders.propose(run, call.id(), request.arguments());
      }
    }

    @Override
    public void onCompleteResponse(ChatResponse response) {
      var tokens = response.tokenUsage();
      if (tokens != null && tokens.inputTokenCount() != null && tokens.outputTokenCount() != null) {
        run.usage(
            TokenUsage.of()
                .withModel(response.modelName())
                .withInputTokens(tokens.inputTokenCount())
                .withOutputTokens(tokens.outputTokenCount()));
      }
      run.finish();
    }

    @Override
    public void onError(Throwable failure) {
      run.fail(failure);
    }
  }
}
