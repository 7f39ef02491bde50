package dev.aguiwire.langchain4j;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.adapter.ModelReply;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.PartialThinking;
import dev.langchain4j.model.chat.response.PartialThinkingContext;
import dev.langchain4j.model.chat.response.PartialToolCall;
import dev.langchain4j.model.chat.response.PartialToolCallContext;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.chat.response.StreamingHandle;
import dev.langchain4j.model.output.FinishReason;
import java.util.List;
import java.util.function.Consumer;

/** Reads one reply. What a model gives only with its whole response is taken from there. */
final class ReplyReader implements StreamingChatResponseHandler {
  private final ModelReply reply;
  private final ModelProvider provider;
  private final boolean showsText;
  private final Consumer<ChatResponse> whole;
  private boolean hasHandle;
  private boolean hasText;
  private boolean hasReasoning;
  private int completeCalls;

  ReplyReader(
      ModelReply reply, ModelProvider provider, boolean showsText, Consumer<ChatResponse> whole) {
    this.reply = reply;
    this.provider = provider;
    this.showsText = showsText;
    this.whole = whole;
  }

  /** A model gives the means to stop it only with its first token. */
  private void take(StreamingHandle handle) {
    if (!hasHandle) {
      hasHandle = true;
      reply.onAbandon(handle::cancel);
    }
  }

  @Override
  public void onPartialResponse(PartialResponse piece, PartialResponseContext context) {
    take(context.streamingHandle());
    onPartialResponse(piece.text());
  }

  @Override
  public void onPartialResponse(String text) {
    hasText = true;
    if (showsText) {
      reply.text(text);
    }
  }

  @Override
  public void onPartialThinking(PartialThinking piece, PartialThinkingContext context) {
    take(context.streamingHandle());
    onPartialThinking(piece);
  }

  @Override
  public void onPartialThinking(PartialThinking piece) {
    hasReasoning = true;
    reply.reasoning(piece.text());
  }

  @Override
  public void onPartialToolCall(PartialToolCall piece, PartialToolCallContext context) {
    take(context.streamingHandle());
    onPartialToolCall(piece);
  }

  @Override
  public void onPartialToolCall(PartialToolCall piece) {
    reply.toolCallDelta(piece.index(), piece.id(), piece.name(), piece.partialArguments());
  }

  @Override
  public void onCompleteToolCall(CompleteToolCall call) {
    add(call.index(), call.toolExecutionRequest());
  }

  private void add(int index, ToolExecutionRequest call) {
    completeCalls++;
    reply.toolCall(index, call.id(), call.name(), requireNonNullElse(call.arguments(), ""));
  }

  @Override
  public void onCompleteResponse(ChatResponse response) {
    try {
      addRest(response.aiMessage());
      Usages.of(response, provider).ifPresent(reply::usage);
      if (response.finishReason() == FinishReason.CONTENT_FILTER) {
        throw new IllegalStateException("the provider's content filter stopped the reply");
      }
      whole.accept(response);
      reply.complete();
    } catch (RuntimeException e) {
      reply.fail(e);
    }
  }

  private void addRest(AiMessage message) {
    if (!hasReasoning && message.thinking() != null) {
      reply.reasoning(message.thinking());
    }
    if (!hasText && message.text() != null) {
      onPartialResponse(message.text());
    }
    List<ToolExecutionRequest> calls = message.toolExecutionRequests();
    while (completeCalls < calls.size()) {
      add(completeCalls, calls.get(completeCalls));
    }
    Signatures.encode(message.attributes()).ifPresent(reply::signature);
  }

  @Override
  public void onError(Throwable failure) {
    reply.fail(failure);
  }
}
