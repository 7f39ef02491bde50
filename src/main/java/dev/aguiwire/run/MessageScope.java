package dev.aguiwire.run;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.ReasoningMessageContentEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.run.internal.writer.AgentState;
import dev.aguiwire.stream.internal.account.ItemKind;

/**
 * An open text or reasoning message, from {@link RunWriter#openMessage} or {@link
 * RunWriter#openReasoning}. It is safe for use by several threads.
 */
public final class MessageScope implements AutoCloseable {
  private final AgentState agent;
  private final MessageId id;
  private final boolean reasoning;

  MessageScope(AgentState agent, MessageId id, boolean reasoning) {
    this.agent = agent;
    this.id = id;
    this.reasoning = reasoning;
  }

  /** Returns the message's id. */
  public MessageId id() {
    return id;
  }

  /**
   * Adds text. An empty string sends nothing.
   *
   * @throws IllegalStateException if the message is closed
   */
  public void append(String delta) {
    requireNonNull(delta, "delta is required");
    if (!delta.isEmpty()) {
      agent.write(
          () ->
              agent.emit(
                  reasoning
                      ? ReasoningMessageContentEvent.of(id, delta)
                      : TextMessageContentEvent.of(id, delta)));
    }
  }

  /** Ends the message, unless it has ended. */
  @Override
  public void close() {
    if (reasoning) {
      agent.tidy(() -> agent.output.endReasoning(id));
    } else {
      agent.tidy(() -> agent.closeIfOpen(ItemKind.TEXT, id.value()));
    }
  }
}
