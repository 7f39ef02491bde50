package dev.aguiwire.springai;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.prompt.ChatOptions;
import reactor.core.publisher.Flux;

/** Stands just before the model, and sees a request's options as the other advisors left them. */
record LastAdvisor(Consumer<@Nullable ChatOptions> seen, boolean callsModel)
    implements StreamAdvisor {
  @Override
  public String getName() {
    return "ag-ui-tools";
  }

  @Override
  public int getOrder() {
    return LOWEST_PRECEDENCE - 1;
  }

  @Override
  public Flux<ChatClientResponse> adviseStream(
      ChatClientRequest request, StreamAdvisorChain chain) {
    seen.accept(request.prompt().getOptions());
    return callsModel ? chain.nextStream(request) : Flux.empty();
  }
}
