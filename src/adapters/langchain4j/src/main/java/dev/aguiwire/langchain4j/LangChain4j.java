package dev.aguiwire.langchain4j;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.adapter.ModelAgent;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.TokenStream;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * Makes an agent of an AI service, with its system message, tools, retrieval and guardrails.
 *
 * <pre>{@code
 * Agent agent =
 *     LangChain4j.agent(model, () -> AiServices.builder(Assistant.class).tools(shop), Assistant::chat);
 * }</pre>
 *
 * <p>A built service cannot be given a history or more tools, so the agent builds one for each run.
 * It sets the builder's streaming model, chat memory and two handlers of tool errors.
 *
 * @since 1.1
 */
public final class LangChain4j {
  /**
   * A service's method that has a {@code @MemoryId}.
   *
   * @param <T> the service's interface
   */
  @FunctionalInterface
  public interface ThreadChat<T> {
    /**
     * Calls the method.
     *
     * @param threadId the request's, which the client chooses
     * @param message the text of the user's last message
     */
    TokenStream chat(T service, String threadId, String message);
  }

  private LangChain4j() {}

  /**
   * Returns the agent of a service.
   *
   * @param builder gives a new builder each time
   * @param chat calls the service with the text of the user's last message
   */
  public static <T> ModelAgent agent(
      StreamingChatModel model,
      Supplier<AiServices<T>> builder,
      BiFunction<T, String, TokenStream> chat) {
    requireNonNull(chat, "chat");
    return agent(model, builder, (service, thread, message) -> chat.apply(service, message));
  }

  /**
   * Returns the agent of a service whose method also takes a memory id.
   *
   * @param builder gives a new builder each time
   */
  public static <T> ModelAgent agent(
      StreamingChatModel model, Supplier<AiServices<T>> builder, ThreadChat<T> chat) {
    requireNonNull(model, "model");
    requireNonNull(builder, "builder");
    requireNonNull(chat, "chat");
    return ModelAgent.of(run -> new ServiceRun(run, model).carryOut(builder.get(), chat));
  }
}
