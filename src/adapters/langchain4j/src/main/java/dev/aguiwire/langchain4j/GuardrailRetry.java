package dev.aguiwire.langchain4j;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.run.RunWriter;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.PartialThinking;
import dev.langchain4j.model.chat.response.PartialThinkingContext;
import dev.langchain4j.model.chat.response.PartialToolCall;
import dev.langchain4j.model.chat.response.PartialToolCallContext;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.chat.response.StreamingHandle;

/**
 * Reads a reply that an output guardrail asked for. The guardrail gets only its text: it would run
 * the calls itself, unseen by the client and with no approval.
 */
final class GuardrailRetry implements StreamingChatResponseHandler {
  private final RunWriter run;
  private final ModelProvider provider;
  private final StreamingChatResponseHandler guardrail;
  private boolean hasHandle;

  GuardrailRetry(RunWriter run, ModelProvider provider, StreamingChatResponseHandler guardrail) {
    this.run = run;
    this.provider = provider;
    this.guardrail = guardrail;
  }

  private void take(StreamingHandle handle) {
    if (!hasHandle) {
      hasHandle = true;
      run.onCancel(handle::cancel);
    }
  }

  @Override
  public void onPartialResponse(PartialResponse piece, PartialResponseContext context) {
    take(context.streamingHandle());
  }

  @Override
  public void onPartialThinking(PartialThinking piece, PartialThinkingContext context) {
    take(context.streamingHandle());
  }

  @Override
  public void onPartialToolCall(PartialToolCall piece, PartialToolCallContext context) {
    take(context.streamingHandle());
  }

  @Override
  public void onCompleteResponse(ChatResponse response) {
    try {
      Usages.of(response, provider).ifPresent(run::usage);
    } finally {
      AiMessage text = AiMessage.from(requireNonNullElse(response.aiMessage().text(), ""));
      guardrail.onCompleteResponse(
          ChatResponse.builder().aiMessage(text).metadata(response.metadata()).build());
    }
  }

  @Override
  public void onError(Throwable failure) {
    guardrail.onError(failure);
  }
}
