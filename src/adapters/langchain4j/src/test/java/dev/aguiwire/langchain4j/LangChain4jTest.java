package dev.aguiwire.langchain4j;

import static dev.aguiwire.contract.Reply.says;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.adapter.ModelAgent;
import dev.aguiwire.contract.AdapterContract;
import dev.aguiwire.contract.Shop;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.http.Conversation;
import dev.aguiwire.stream.Transcript;
import dev.langchain4j.agent.tool.ReturnBehavior;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolMemoryId;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.googleai.GoogleAiGeminiStreamingChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.SystemMessage;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.tool.ToolProviderResult;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class LangChain4jTest extends AdapterContract {
  interface Assistant {
    @SystemMessage(Shop.INSTRUCTIONS)
    TokenStream chat(String message);
  }

  interface Remembering {
    TokenStream chat(@MemoryId String id, @UserMessage String message);
  }

  class ShopTools {
    @Tool
    String price(String item) {
      return shop.price(item);
    }

    @Tool
    String pay(int amount) {
      return shop.pay(amount);
    }

    @Tool
    void add(int items) {
      shop.add(items);
    }

    @Tool
    String consult() {
      return shop.consult();
    }

    @Tool(returnBehavior = ReturnBehavior.IMMEDIATE)
    String receipt(@ToolMemoryId String id) {
      return "for " + id;
    }
  }

  private final MessageWindowChatMemory memory = MessageWindowChatMemory.withMaxMessages(50);

  private StreamingChatModel openAi() {
    return OpenAiStreamingChatModel.builder()
        .baseUrl(model.url())
        .apiKey("key")
        .modelName("gpt")
        .returnThinking(true)
        .build();
  }

  private ModelAgent agent(
      StreamingChatModel chatModel, UnaryOperator<AiServices<Assistant>> more) {
    return LangChain4j.agent(
        chatModel,
        () ->
            more.apply(
                AiServices.builder(Assistant.class).tools(new ShopTools()).chatMemory(memory)),
        Assistant::chat);
  }

  @Override
  protected ModelAgent onOpenAi() {
    return agent(openAi(), builder -> builder);
  }

  @Override
  protected ModelAgent onAnthropic() {
    return agent(
        AnthropicStreamingChatModel.builder()
            .baseUrl(model.url())
            .apiKey("key")
            .modelName("claude")
            .returnThinking(true)
            .build(),
        builder -> builder);
  }

  @Override
  protected ModelAgent onGemini() {
    return agent(
        GoogleAiGeminiStreamingChatModel.builder()
            .baseUrl(model.url())
            .apiKey("key")
            .modelName("gemini")
            .returnThinking(true)
            .sendThinking(true)
            .build(),
        builder -> builder);
  }

  @Override
  protected String storedSignature() {
    return "{\"thinking_signature\":\"sig-1\"}";
  }

  @Test
  void argumentsAreStreamed() {
    model.willSend(says().call("a", "price", TEA), says("Three."));

    chatWith(onOpenAi()).send("Price?");

    assertThat(events).filteredOn(ToolCallArgsEvent.class::isInstance).hasSize(2);
    assertThat(memory.messages()).isEmpty();
  }

  @Test
  void theMemoryIdIsTheThreadAndAnImmediateResultEndsTheRun() {
    model.willSend(says().call("a", "receipt", "{}"));
    ModelAgent agent =
        LangChain4j.agent(
            openAi(),
            () -> AiServices.builder(Remembering.class).tools(new ShopTools()),
            Remembering::chat);

    Transcript transcript = chatWith(agent).send("Receipt");

    assertThat(results(transcript)).containsExactly("for " + transcript.threadId().value());
    assertThat(model.requests()).hasSize(1);
  }

  @Test
  void retrievalAndTheRequestTransformerApplyToEveryRoundAndToAResume() {
    model.willSend(
        says().call("a", "price", TEA), says().call("b", "pay", "{\"amount\":3}"), says("Done."));
    var warm = ChatRequestParameters.builder().temperature(0.75).build();
    Conversation chat =
        chatWith(
            agent(
                    openAi(),
                    builder ->
                        builder
                            .contentRetriever(query -> List.of(Content.from("Tea is on sale.")))
                            .chatRequestTransformer(
                                r ->
                                    r.toBuilder()
                                        .parameters(r.parameters().overrideWith(warm))
                                        .build()))
                .withApproval("pay", bill -> "Pay?"));

    chat.send("Buy {{tea}}");
    answer(chat, "{\"approved\":true}");

    assertThat(model.requests())
        .hasSize(3)
        .allSatisfy(
            request ->
                assertThat(request.toString())
                    .containsOnlyOnce("Buy {{tea}}")
                    .containsOnlyOnce("Tea is on sale.")
                    .contains("\"temperature\":0.75"));
    assertThat(model.prompt()).hasSize(6).endsWith("tool: paid");
  }

  @Test
  void textThatAnOutputGuardrailRefusesNeverReachesTheClient() {
    model.willSend(
        says("A rude ", "word.").usage(10, 0, 1, 0), says("A kind word.").usage(20, 0, 2, 0));

    Transcript transcript =
        chatWith(agent(openAi(), builder -> builder.outputGuardrails(new Polite()))).send("Hi");

    assertThat(transcript.lastReply()).isEqualTo("A kind word.");
    assertThat(events.toString()).doesNotContain("rude");
    assertThat(model.prompt()).endsWith("user: Hi", "assistant: A rude word.", "user: Be kind.");
    assertThat(transcript.lastRun().orElseThrow().usage().get(0).inputTokens()).isEqualTo(30);
  }

  static final class Polite implements OutputGuardrail {
    @Override
    public OutputGuardrailResult validate(AiMessage reply) {
      return reply.text().contains("rude") ? reprompt("rude", "Be kind.") : success();
    }
  }

  @Test
  void aReplyThatAGuardrailAskedForRunsNoTool() {
    model.willSend(says("A rude word."), says("Paying.").call("a", "pay", "{\"amount\":99}"));
    ModelAgent agent = agent(openAi(), builder -> builder.outputGuardrails(new Polite()));

    Transcript transcript = chatWith(agent.withApproval("pay", bill -> "Pay?")).send("Hi");

    assertThat(transcript.lastReply()).isEqualTo("Paying.");
    assertThat(shop.done).isEmpty();
  }

  @Test
  void stopClosesARequestThatAGuardrailMade() throws Exception {
    model.willSend(says("A rude word."), says("A kind ").thenRepeatsEvery(20));
    Conversation chat =
        chatWith(agent(openAi(), builder -> builder.outputGuardrails(new Polite())));
    Thread turn = new Thread(() -> chat.send("Hi"));
    turn.start();
    while (model.requests().size() < 2) {
      Thread.sleep(10);
    }

    chat.cancelRun();

    assertThat(model.hangUps.tryAcquire(10, TimeUnit.SECONDS)).isTrue();
    turn.join();
  }

  @Test
  void toolsThatRunConcurrentlyFindTheirRun() {
    model.willSend(
        says().call("a", "add", "{\"items\":2}").call("b", "add", "{\"items\":3}"), says("Added."));

    Transcript transcript =
        chatWith(agent(openAi(), AiServices::executeToolsConcurrently)).send("Add");

    assertThat(transcript.stateAs(Shop.CART).items()).isEqualTo(5);
    assertThat(model.prompt()).endsWith("tool: Success", "tool: Success");
  }

  @Test
  void aProvidersToolIsShownAndTheServicesLimitOnRoundsHolds() {
    model.willSend(says().call("a", "stock", "{}"), says().call("b", "stock", "{}"));
    var stock =
        ToolProviderResult.builder()
            .add(ToolSpecification.builder().name("stock").build(), (call, id) -> "9 left")
            .build();
    Conversation chat =
        chatWith(
            agent(
                openAi(),
                builder -> builder.toolProvider(request -> stock).maxToolCallingRoundTrips(1)));

    assertThatThrownBy(() -> chat.send("Stock?")).hasMessageContaining("maxToolCallingRoundTrips");
    assertThat(model.prompt()).endsWith("tool: 9 left");
  }
}
