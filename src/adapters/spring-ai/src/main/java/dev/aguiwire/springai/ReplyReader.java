package dev.aguiwire.springai;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.adapter.ModelReply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;

/** Reads the chunks of one reply. */
final class ReplyReader {
  private final ModelReply reply;
  private final @Nullable String provider;
  private final List<AssistantMessage.ToolCall> calls = new ArrayList<>();
  private final Signatures signatures = new Signatures();
  private String reasoningSoFar = "";
  private @Nullable String model;
  private boolean filtered;

  ReplyReader(ModelReply reply, @Nullable String provider) {
    this.reply = reply;
    this.provider = provider;
  }

  void read(Flux<ChatClientResponse> chunks) {
    Disposable request =
        chunks
            .mapNotNull(ChatClientResponse::chatResponse)
            .doOnNext(this::read)
            .doOnComplete(this::end)
            .subscribe(chunk -> {}, reply::fail, reply::complete);
    reply.onAbandon(request::dispose);
  }

  private void read(ChatResponse chunk) {
    for (Generation generation : chunk.getResults()) {
      read(generation.getOutput());
      if ("content_filter".equalsIgnoreCase(generation.getMetadata().getFinishReason())) {
        filtered = true;
      }
    }
    String named = chunk.getMetadata().getModel();
    model = model != null || named.isEmpty() ? model : named;
    Usages.of(chunk.getMetadata().getUsage())
        .ifPresent(usage -> reply.usage(usage.withProvider(provider).withModel(model)));
  }

  /** Spring AI has no word for reasoning, and each provider's module has its own. */
  private void read(AssistantMessage piece) {
    Map<String, Object> metadata = piece.getMetadata();
    if (metadata.get(Signatures.OPENAI_REASONING) instanceof String all && !all.isEmpty()) {
      reply.reasoning(
          all.startsWith(reasoningSoFar) ? all.substring(reasoningSoFar.length()) : all);
      reasoningSoFar = all;
    } else if (metadata.get("thinkingText") instanceof String anthropic) {
      reply.reasoning(anthropic);
    } else if (metadata.get("thinking") instanceof String ollama) {
      reply.reasoning(ollama);
    }
    String text = piece.getText();
    if (text != null && metadata.get("isThought") instanceof Boolean google && google) {
      reply.reasoning(text);
    } else if (text != null) {
      reply.text(text);
    }
    if (metadata.get("refusal") instanceof String refusal) {
      reply.text(refusal);
    }
    calls.addAll(piece.getToolCalls());
    signatures.collect(metadata);
  }

  /** Calls come whole, and wait for the end so that they share one message with all the text. */
  private void end() {
    if (filtered) {
      throw new IllegalStateException("the provider's content filter stopped the reply");
    }
    for (int i = 0; i < calls.size(); i++) {
      AssistantMessage.ToolCall call = calls.get(i);
      reply.toolCall(i, call.id(), call.name(), requireNonNullElse(call.arguments(), ""));
    }
    signatures.encode(calls).ifPresent(reply::signature);
  }
}
