package dev.aguiwire.springai;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.adapter.ModelAgent;
import dev.aguiwire.run.RunWriter;
import java.util.function.Function;
import org.springframework.ai.chat.client.ChatClient;

/**
 * Makes an agent of a {@link ChatClient}, with its system message, tools, options and advisors.
 *
 * <pre>{@code
 * Agent agent = SpringAi.agent(chatClient).withApproval("pay", bill -> "Pay this bill?");
 * }</pre>
 *
 * <p>The request's history takes the place of the client's memory advisors, and the agent runs the
 * tools itself, on its own thread, in place of the tool advisor. The other advisors apply to each
 * call to the model.
 *
 * @since 1.1
 */
public final class SpringAi {
  private SpringAi() {}

  /** Returns the agent of a client. */
  public static ModelAgent agent(ChatClient client) {
    requireNonNull(client, "client");
    return agent(run -> client.prompt());
  }

  /**
   * Returns an agent that prepares its request for each run, as with a system message or tools that
   * depend on the caller.
   *
   * @param prompt gives {@code client.prompt()} with all but the conversation's messages
   */
  public static ModelAgent agent(Function<RunWriter, ChatClient.ChatClientRequestSpec> prompt) {
    requireNonNull(prompt, "prompt");
    return ModelAgent.of(run -> new LoopAdvisor(run).carryOut(prompt.apply(run.writer())));
  }
}
