package dev.aguiwire.run.internal.child;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.flow.BoundedPublisher;
import dev.aguiwire.message.Message;
import dev.aguiwire.run.RemoteAgent;
import dev.aguiwire.run.internal.writer.Diagnostics;
import dev.aguiwire.stream.internal.Messages;
import java.util.List;
import java.util.function.BiConsumer;

/** Starts a child, local or remote, and has it fill a {@link ChildFeed}. */
public interface ChildSource {
  void start(RunAgentInput input, List<Checkpoint> inherited, ChildFeed feed);

  /**
   * Returns what the child may see of its caller's messages. An encrypted value goes to nobody but
   * the producer that issued it.
   */
  default List<Message> disclose(List<Message> messages) {
    return messages.stream().map(Messages::withoutEncryptedValues).toList();
  }

  /** Stops a run whose stream was dropped before its end, where that alone does not. */
  default void abandon(RunAgentInput input) {}

  static ChildSource remote(RemoteAgent agent) {
    requireNonNull(agent, "agent is required");
    return (input, inherited, feed) ->
        agent.publish(input).subscribe(feed.subscriber(event -> child -> child.accept(event)));
  }

  static ChildSource remote(RemoteAgent agent, BiConsumer<ThreadId, RunId> cancel) {
    ChildSource streaming = remote(agent);
    requireNonNull(cancel, "cancel is required");
    return new ChildSource() {
      @Override
      public void start(RunAgentInput input, List<Checkpoint> inherited, ChildFeed feed) {
        streaming.start(input, inherited, feed);
      }

      // The waiting thread may be interrupted, and must not wait for a server that has stalled.
      @Override
      public void abandon(RunAgentInput input) {
        BoundedPublisher.newThread("agui-child-cancel")
            .execute(
                () -> {
                  try {
                    cancel.accept(input.threadId(), input.runId());
                  } catch (RuntimeException e) {
                    Diagnostics.warn("The run of a remote child agent could not be cancelled", e);
                  }
                });
      }
    };
  }
}
