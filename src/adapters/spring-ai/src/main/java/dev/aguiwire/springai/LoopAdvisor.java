package dev.aguiwire.springai;

import dev.aguiwire.adapter.ModelRun;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.DefaultAroundAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.MemoryAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.ToolAdvisor;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.prompt.Prompt;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.context.ContextView;

/**
 * The outermost advisor of one run. Only an advisor sees a client's whole request and its other
 * advisors, so this one hands them to the agent's thread, and keeps the client's stream, and with
 * it its span, open while that thread works.
 */
final class LoopAdvisor implements StreamAdvisor {
  private record Call(ChatClientRequest request, StreamAdvisorChain chain, ContextView context) {}

  private final ModelRun run;
  private final CompletableFuture<Call> called = new CompletableFuture<>();
  private final CompletableFuture<ChatClientResponse> over = new CompletableFuture<>();

  LoopAdvisor(ModelRun run) {
    this.run = run;
  }

  @Override
  public String getName() {
    return "ag-ui";
  }

  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }

  @Override
  public Flux<ChatClientResponse> adviseStream(
      ChatClientRequest request, StreamAdvisorChain chain) {
    return Flux.deferContextual(
        context -> {
          called.complete(new Call(request, chain, context));
          return Mono.fromFuture(over);
        });
  }

  void carryOut(ChatClient.ChatClientRequestSpec spec) throws Exception {
    var unused =
        spec.advisors(this).stream()
            .chatClientResponse()
            .contextCapture()
            .subscribe(
                response -> {},
                called::completeExceptionally,
                () ->
                    called.completeExceptionally(
                        new IllegalStateException("an advisor answered ahead of the agent's own")));
    try {
      loop(called.get());
    } catch (Exception | Error e) {
      if (!run.writer().isCancelled()) {
        over.completeExceptionally(e);
      }
      throw e;
    } finally {
      over.complete(null);
    }
  }

  private void loop(Call call) throws Exception {
    var tools = new Tools(run, call.request().prompt().getOptions());
    boolean direct = tools.run(run.resumedCalls());
    while (!direct && !run.isWaiting() && !run.isAnswered()) {
      List<Message> messages =
          Stream.concat(
                  call.request().prompt().getInstructions().stream(),
                  Prompts.of(run.history()).stream())
              .toList();
      ChatClientRequest request =
          call.request().mutate().prompt(new Prompt(messages, tools.options())).build();
      direct =
          tools.run(
              run.ask(
                  tools.serverNames(),
                  reply ->
                      new ReplyReader(reply, Usages.providerOf(tools.options()))
                          .read(
                              otherAdvisors(call.chain())
                                  .nextStream(request)
                                  .contextWrite(call.context()))));
    }
  }

  /** A chain serves one call. */
  private StreamAdvisorChain otherAdvisors(StreamAdvisorChain chain) {
    return DefaultAroundAdvisorChain.builder(chain.getObservationRegistry())
        .pushAll(
            chain.getStreamAdvisors().stream()
                .filter(
                    a ->
                        !(a instanceof LoopAdvisor
                            || a instanceof MemoryAdvisor
                            || a instanceof ToolAdvisor))
                .toList())
        .build();
  }
}
