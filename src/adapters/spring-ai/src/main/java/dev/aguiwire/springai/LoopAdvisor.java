package dev.aguiwire.springai;

import dev.aguiwire.adapter.ModelReply;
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
    if (!run.resumedCalls().isEmpty()) {
      // The advisors decide which tools there are, and in which context they run.
      throughAdvisors(call, tools, new LastAdvisor(tools::offer, false)).blockLast();
    }
    boolean direct = tools.run(run.resumedCalls());
    while (!direct && !run.isWaiting() && !run.isAnswered()) {
      direct = tools.run(run.ask(tools.declaredNames(), reply -> callModel(call, tools, reply)));
    }
  }

  private void callModel(Call call, Tools tools, ModelReply reply) {
    var last =
        new LastAdvisor(
            options -> {
              tools.offer(options);
              reply.serverTools(tools.offeredNames());
            },
            true);
    new ReplyReader(reply, Usages.providerOf(tools.options()))
        .read(throughAdvisors(call, tools, last));
  }

  /** A chain serves one call, so each call has a new one. */
  private Flux<ChatClientResponse> throughAdvisors(Call call, Tools tools, LastAdvisor last) {
    List<Message> messages =
        Stream.concat(
                call.request().prompt().getInstructions().stream(),
                Prompts.of(run.history(), Usages.providerOf(tools.options())).stream())
            .toList();
    return DefaultAroundAdvisorChain.builder(call.chain().getObservationRegistry())
        .pushAll(call.chain().getStreamAdvisors().stream().filter(LoopAdvisor::applies).toList())
        .push(last)
        .build()
        .nextStream(call.request().mutate().prompt(new Prompt(messages, tools.options())).build())
        .contextWrite(call.context());
  }

  private static boolean applies(StreamAdvisor advisor) {
    return !(advisor instanceof LoopAdvisor
        || advisor instanceof MemoryAdvisor
        || advisor instanceof ToolAdvisor);
  }
}
