package dev.aguiwire.kit.model;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** The model's part in one turn, and the record of what it was asked. */
public final class Script {
  private final String marker;
  private final Function<Prompt, Reply> reply;
  private final List<Prompt> prompts = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Boolean> heardOut = new CompletableFuture<>();

  Script(String marker, Function<Prompt, Reply> reply) {
    this.marker = marker;
    this.reply = reply;
  }

  /** Returns the word that chooses this script, when it is in the user's latest message. */
  public String marker() {
    return marker;
  }

  /** Returns the prompts so far. */
  public List<Prompt> prompts() {
    return List.copyOf(prompts);
  }

  /** Completes when the first reply ends, with false if the agent hung up before that. */
  public CompletableFuture<Boolean> heardOut() {
    return heardOut;
  }

  /** A tool's result gets plain text, so that an agent's loop comes to an end. */
  Reply answer(Prompt prompt) {
    prompts.add(prompt);
    return prompt.hasResultAfter(marker) ? Reply.of("That is done.") : reply.apply(prompt);
  }
}
