package shop;

import dev.aguiwire.run.Agent;
import dev.aguiwire.springai.SpringAi;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class ShopApplication {
  public static void main(String[] args) {
    SpringApplication.run(ShopApplication.class, args);
  }

  @Bean
  ChatClient chatClient(ChatClient.Builder builder, ShopTools tools) {
    return builder.defaultSystem("You sell lamps.").defaultTools(tools).build();
  }

  @Bean
  Agent agent(ChatClient chatClient) {
    return SpringAi.agent(chatClient).withApproval("placeOrder", order -> "Place this order?");
  }
}
