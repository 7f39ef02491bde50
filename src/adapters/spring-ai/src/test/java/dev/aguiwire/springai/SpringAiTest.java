package dev.aguiwire.springai;

import static dev.aguiwire.contract.Reply.says;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import dev.aguiwire.adapter.ModelAgent;
import dev.aguiwire.contract.AdapterContract;
import dev.aguiwire.contract.ModelServer;
import dev.aguiwire.contract.Shop;
import dev.aguiwire.http.Conversation;
import dev.aguiwire.stream.Transcript;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.ai.anthropic.AnthropicChatModel;
import org.springframework.ai.anthropic.AnthropicChatOptions;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.client.advisor.SafeGuardAdvisor;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.AdvisorChain;
import org.springframework.ai.chat.client.advisor.api.BaseAdvisor;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.annotation.Tool;

class SpringAiTest extends AdapterContract {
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

    @Tool(returnDirect = true)
    String receipt(ToolContext context) {
      return "for " + context.getContext();
    }
  }

  private ChatClient.Builder client(ChatModel chatModel) {
    return ChatClient.builder(chatModel)
        .defaultSystem(Shop.INSTRUCTIONS)
        .defaultTools(new ShopTools())
        .defaultAdvisors(
            MessageChatMemoryAdvisor.builder(MessageWindowChatMemory.builder().build()).build());
  }

  private ChatClient.Builder openAi() {
    var options =
        OpenAiChatOptions.builder().baseUrl(model.url()).apiKey("key").model("gpt").build();
    return client(
        OpenAiChatModel.builder()
            .options(options)
            .httpClientBuilderCustomizer(new OpenAiStreamFix())
            .build());
  }

  @Override
  protected ModelAgent onOpenAi() {
    return SpringAi.agent(openAi().build());
  }

  @Override
  protected ModelAgent onAnthropic() {
    var options =
        AnthropicChatOptions.builder().baseUrl(model.url()).apiKey("key").model("claude").build();
    return SpringAi.agent(
        client(
                AnthropicChatModel.builder()
                    .options(options)
                    .httpClientBuilderCustomizer(new AnthropicStreamFix())
                    .build())
            .build());
  }

  @Override
  protected ModelAgent onGemini() {
    var google =
        Client.builder()
            .apiKey("key")
            .vertexAI(false)
            .httpOptions(HttpOptions.builder().baseUrl(model.url()).build());
    var options = GoogleGenAiChatOptions.builder().model("gemini").build();
    return SpringAi.agent(
        client(GoogleGenAiChatModel.builder().genAiClient(google.build()).options(options).build())
            .build());
  }

  @Override
  protected String storedSignature() {
    return "{\"anthropic\":[{\"thinking\":\"Hm.\",\"signature\":\"sig-1\"}]}";
  }

  @Test
  void theClientsOtherAdvisorsApply() {
    var guard =
        SafeGuardAdvisor.builder().sensitiveWords(List.of("bomb")).failureResponse("No.").build();

    assertThat(
            chatWith(SpringAi.agent(openAi().defaultAdvisors(guard).build()))
                .send("A bomb")
                .lastReply())
        .isEqualTo("No.");
    assertThat(model.requests()).isEmpty();
  }

  @Test
  void aToolAdvisorOfTheClientsOwnRunsNoToolBehindTheAgent() {
    model.willSend(says().call("a", "pay", "{\"amount\":42}"));
    ChatClient client = openAi().defaultAdvisors(ToolCallingAdvisor.builder().build()).build();

    Transcript transcript =
        chatWith(SpringAi.agent(client).withApproval("pay", bill -> "Pay?")).send("Pay");

    assertThat(transcript.openInterrupts()).hasSize(1);
    assertThat(shop.done).isEmpty();
  }

  @Test
  void aRequestMadeForEachRunKeepsItsToolContextAndADirectResultEndsTheRun() {
    model.willSend(says().call("a", "receipt", "{}"));
    ChatClient client = openAi().build();

    ModelAgent agent =
        SpringAi.agent(run -> client.prompt().toolContext(Map.of("user", run.principal())));

    assertThat(results(chatWith(agent).send("Receipt"))).containsExactly("for {user=ada}");
    assertThat(model.requests()).hasSize(1);
  }

  @Test
  void aCallsSignatureGoesBackThoughItsIdWasReplaced() {
    String signed = ",\"extra_content\":{\"google\":{\"thought_signature\":\"sig-%d\"}}";
    model.willSend(
        says().call("call_0", "price", TEA, signed.formatted(1)),
        says("Three."),
        says().call("call_0", "price", TEA, signed.formatted(2)),
        says("Still."),
        says("Bye."));
    Conversation chat = chatWith(onOpenAi());
    chat.send("Price?");
    chat.send("Again?");
    chat.send("Thanks");

    assertThat(ModelServer.list(model.lastRequest(), "/messages"))
        .map(
            message ->
                ModelServer.text(message, "/tool_calls/0/extra_content/google/thought_signature"))
        .filteredOn(signature -> !signature.isEmpty())
        .containsExactly("sig-1", "sig-2");
  }

  @Test
  void theToolsAreThoseThatTheAdvisorsLeaveAlsoAfterAnApproval() {
    model.willSend(
        says().call("a", "pay", "{\"amount\":1}").call("b", "receipt", "{}"), says("Done."));
    var onlyReceipts =
        new BaseAdvisor() {
          @Override
          public ChatClientRequest before(ChatClientRequest request, AdvisorChain chain) {
            var receipt =
                Stream.of(ToolCallbacks.from(new ShopTools()))
                    .filter(t -> t.getToolDefinition().name().equals("receipt"));
            var options =
                ((ToolCallingChatOptions) request.prompt().getOptions())
                    .mutate()
                    .toolCallbacks(receipt.toList())
                    .toolContext("tenant", 7);
            return request
                .mutate()
                .prompt(request.prompt().mutate().chatOptions(options.build()).build())
                .build();
          }

          @Override
          public ChatClientResponse after(ChatClientResponse response, AdvisorChain chain) {
            return response;
          }

          @Override
          public String getName() {
            return "receipts";
          }

          @Override
          public int getOrder() {
            return 0;
          }
        };
    Conversation chat =
        chatWith(
            SpringAi.agent(openAi().defaultAdvisors(onlyReceipts).build())
                .withApproval("receipt", none -> "Print?"));
    chat.send("Pay");

    Transcript after = answer(chat, "{\"approved\":true}");

    assertThat(results(after)).containsExactly("There is no tool named \"pay\".", "for {tenant=7}");
    assertThat(shop.done).isEmpty();
  }
}
