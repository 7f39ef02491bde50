package shop;

import dev.aguiwire.langchain4j.LangChain4j;
import dev.aguiwire.run.Agent;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.SystemMessage;
import dev.langchain4j.service.TokenStream;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class ShopApplication {
  interface Clerk {
    @SystemMessage("You sell lamps.")
    TokenStream chat(String message);
  }

  public static void main(String[] args) {
    SpringApplication.run(ShopApplication.class, args);
  }

  @Bean
  StreamingChatModel model(
      @Value("${shop.model.url}") String url,
      @Value("${shop.model.key}") String key,
      @Value("${shop.model.name}") String name) {
    return OpenAiStreamingChatModel.builder()
        .baseUrl(url)
        .apiKey(key)
        .modelName(name)
        .returnThinking(true)
        .build();
  }

  @Bean
  Agent agent(StreamingChatModel model, ShopTools tools) {
    return LangChain4j.agent(model, () -> AiServices.builder(Clerk.class).tools(tools), Clerk::chat)
        .withApproval("placeOrder", order -> "Place this order?");
  }
}
