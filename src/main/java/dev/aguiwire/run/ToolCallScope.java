package dev.aguiwire.run;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.run.internal.writer.AgentState;
import dev.aguiwire.stream.internal.account.ItemKind;

/**
 * A tool call whose arguments are being streamed, from {@link RunWriter#openToolCall}. It is safe
 * for use by several threads.
 */
public final class ToolCallScope implements AutoCloseable {
  private final AgentState agent;
  private final ToolCallId id;

  ToolCallScope(AgentState agent, ToolCallId id) {
    this.agent = agent;
    this.id = id;
  }

  /** Returns the id under which the call was sent. */
  public ToolCallId id() {
    return id;
  }

  /**
   * Adds a piece of the arguments' JSON text. An empty string sends nothing.
   *
   * @throws IllegalStateException if the call is closed
   */
  public void append(String delta) {
    requireNonNull(delta, "delta is required");
    if (!delta.isEmpty()) {
      agent.write(() -> agent.emit(ToolCallArgsEvent.of(id, delta)));
    }
  }

  /**
   * Ends the arguments of a call that has to wait, for other calls or for an approval. {@linkplain
   * RunListener Listeners} then hear of its tool only from {@link RunWriter#startTool}.
   *
   * @since 1.1
   */
  public void queue() {
    agent.tidy(() -> agent.queueCall(id));
  }

  /** Ends the arguments, unless they have ended. The call may be answered afterwards. */
  @Override
  public void close() {
    agent.tidy(() -> agent.closeIfOpen(ItemKind.TOOL_CALL, id.value()));
  }
}
