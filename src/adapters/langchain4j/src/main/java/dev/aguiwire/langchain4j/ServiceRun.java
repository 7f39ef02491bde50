package dev.aguiwire.langchain4j;

import static java.util.stream.Collectors.toSet;

import dev.aguiwire.adapter.ModelRun;
import dev.aguiwire.message.ToolCall;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.TokenStream;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * One run of a service, for which it stands in as the model. The service's requests come to the
 * agent's thread, which asks the real model and hands back only the calls that are to be run. So
 * the service keeps its own loop, and never sees a call that is the client's or is not approved.
 */
final class ServiceRun implements StreamingChatModel {
  /** What the service does next. */
  private sealed interface Step {}

  private record Asks(ChatRequest request, StreamingChatResponseHandler handler) implements Step {}

  private record Answers(ChatResponse response) implements Step {}

  private record Fails(Throwable failure) implements Step {}

  private final ModelRun run;
  private final StreamingChatModel model;
  private final ServiceTools tools;
  private final RunMemory memory;
  private final BlockingQueue<Step> steps = new LinkedBlockingQueue<>();

  /** Whether text may go out as it comes: a service with output guardrails holds it back. */
  private volatile boolean streams;

  private volatile boolean guardrailsAtWork;

  ServiceRun(ModelRun run, StreamingChatModel model) {
    this.run = run;
    this.model = model;
    this.tools = new ServiceTools(run);
    this.memory = new RunMemory(run, tools::resultOf);
  }

  <T> void carryOut(AiServices<T> builder, LangChain4j.ThreadChat<T> chat) throws Exception {
    T service =
        tools
            .watch(builder)
            .streamingChatModel(this)
            .chatMemoryProvider(id -> memory)
            .storeRetrievedContentInChatMemory(true)
            .build();
    TokenStream stream =
        chat.chat(service, run.writer().input().threadId().value(), memory.question());
    tools
        .watch(stream)
        .onPartialResponse(this::notePassage)
        .onCompleteResponse(response -> steps.add(new Answers(response)))
        .onError(failure -> steps.add(new Fails(failure)))
        .start();
    if (next() instanceof Asks first) {
      first.handler().onPartialResponse("");
      ChatRequest request = first.request();
      loop(
          new Asks(
              request.toBuilder().messages(memory.inPlace(request.messages())).build(),
              first.handler()));
    }
  }

  private void notePassage(String text) {
    if (!guardrailsAtWork) {
      streams = true;
    }
  }

  private void loop(Asks first) throws Exception {
    Asks asks = first;
    ChatResponse response = ChatResponse.builder().aiMessage(AiMessage.from("")).build();
    List<ToolCall> due = run.resumedCalls();
    try {
      while (true) {
        if (!due.isEmpty()) {
          runTools(asks.handler(), response, due);
          if (!(next() instanceof Asks again)) {
            return;
          }
          asks = again;
        }
        if (run.isWaiting()) {
          endEarly(asks.handler(), response);
          return;
        }
        var whole = new CompletableFuture<ChatResponse>();
        ChatRequest request = tools.withFrontendTools(asks.request());
        Set<String> serverTools =
            asks.request().toolSpecifications().stream()
                .map(ToolSpecification::name)
                .collect(toSet());
        due =
            run.ask(
                serverTools,
                reply ->
                    model.chat(
                        request,
                        new ReplyReader(reply, model.provider(), streams, whole::complete)));
        response = whole.join();
        if (run.isAnswered()) {
          answer(asks.handler(), response);
          return;
        }
        if (due.isEmpty() && !run.isWaiting()) {
          // Every call was answered without a tool, so the service has made no new request.
          asks =
              new Asks(
                  asks.request().toBuilder()
                      .messages(memory.withLatestRound(asks.request().messages()))
                      .build(),
                  asks.handler());
        }
      }
    } catch (Exception | Error e) {
      asks.handler().onError(e);
      throw e;
    }
  }

  private static void runTools(
      StreamingChatResponseHandler service, ChatResponse response, List<ToolCall> due) {
    List<ToolExecutionRequest> calls = due.stream().map(Prompts::call).toList();
    for (int i = 0; i < calls.size(); i++) {
      service.onCompleteToolCall(new CompleteToolCall(i, calls.get(i)));
    }
    service.onCompleteResponse(withCalls(response, calls));
  }

  /** Lets the service's listeners see an end, unless guardrails would take it for the answer. */
  private void endEarly(StreamingChatResponseHandler service, ChatResponse response) {
    if (streams) {
      service.onCompleteResponse(withCalls(response, List.of()));
    }
  }

  private void answer(StreamingChatResponseHandler service, ChatResponse response)
      throws Exception {
    guardrailsAtWork = true;
    if (!streams) {
      memory.keepWhatFollows();
    }
    service.onCompleteResponse(response);
    if (next() instanceof Answers passed && !streams) {
      String text = passed.response().aiMessage().text();
      run.writer().text(text == null ? "" : text);
    }
  }

  private static ChatResponse withCalls(ChatResponse response, List<ToolExecutionRequest> calls) {
    return ChatResponse.builder()
        .aiMessage(response.aiMessage().toBuilder().toolExecutionRequests(calls).build())
        .metadata(response.metadata())
        .build();
  }

  private Step next() throws Exception {
    Step step = steps.take();
    if (step instanceof Fails fails) {
      throw fails.failure() instanceof Exception e ? e : new ExecutionException(fails.failure());
    }
    return step;
  }

  @Override
  public void chat(ChatRequest request, StreamingChatResponseHandler handler) {
    if (guardrailsAtWork) {
      // A guardrail that tries again waits for the reply on the agent's thread.
      model.chat(request, new GuardrailRetry(run.writer(), model.provider(), handler));
    } else {
      steps.add(new Asks(request, handler));
    }
  }

  @Override
  public ChatRequestParameters defaultRequestParameters() {
    return model.defaultRequestParameters();
  }

  @Override
  public ModelProvider provider() {
    return model.provider();
  }

  @Override
  public Set<Capability> supportedCapabilities() {
    return model.supportedCapabilities();
  }
}
