package dev.aguiwire.run;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.flow.BoundedPublisher;
import dev.aguiwire.message.Message;
import dev.aguiwire.run.internal.child.Checkpoint;
import dev.aguiwire.run.internal.child.ChildFeed;
import dev.aguiwire.run.internal.child.ChildRun;
import dev.aguiwire.run.internal.child.ChildSource;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts a child in this process, under its parent's options. It also sends its live reports, each
 * as the call that passes it on.
 */
record LocalChild(Agent agent, Executor executor, RunOptions options) implements ChildSource {
  @Override
  public void start(RunAgentInput input, List<Checkpoint> inherited, ChildFeed feed) {
    Agent watched =
        run -> {
          feed.watch(run::checkpointsLeft);
          try {
            agent.run(run);
          } catch (Exception | Error e) {
            feed.blame(e);
            throw e;
          }
        };
    // The feed has the buffer. What waited in another would be lost at a time-out.
    RunOptions own =
        options
            .inheriting(inherited)
            .withInputEcho(false)
            .withBufferSize(1)
            .withExecutor(elsewhere(executor));
    RunPublisher.<Consumer<ChildRun>>of(input, watched, own, LocalChild::signalling)
        .subscribe(feed.subscriber(signal -> signal));
  }

  /** The child is part of the same producer. */
  @Override
  public List<Message> disclose(List<Message> messages) {
    return messages;
  }

  private static Executor elsewhere(Executor executor) {
    Thread parent = Thread.currentThread();
    return task ->
        executor.execute(
            () -> {
              if (Thread.currentThread().equals(parent)) {
                throw new RejectedExecutionException("a child cannot run on its parent's thread");
              }
              task.run();
            });
  }

  private static EventSink signalling(BoundedPublisher.Outlet<Consumer<ChildRun>> outlet) {
    return new EventSink() {
      @Override
      public void accept(Event event) {
        outlet.emit(child -> child.accept(event));
      }

      @Override
      public void roundStarted(@Nullable SubagentRunId subagent, int round) {
        outlet.emit(child -> child.report(subagent, output -> output.reportRound(round)));
      }

      @Override
      public void waitingOn(@Nullable SubagentRunId subagent, @Nullable String subject) {
        outlet.emit(child -> child.report(subagent, output -> output.reportWait(subject)));
      }

      @Override
      public void tokensUsed(@Nullable SubagentRunId subagent, TokenUsage usage) {
        outlet.emit(child -> child.countLive(subagent, usage));
      }
    };
  }
}
