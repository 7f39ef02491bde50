package dev.aguiwire.run;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.flow.BoundedPublisher;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts a child, local or remote, and has it fill a {@link ChildFeed}.
 *
 * <p>A local child also sends its live reports, each as the call that passes it on.
 */
interface ChildSource {
  void start(RunAgentInput input, RunOptions options, ChildFeed feed);

  /** Stops a run whose stream was dropped before its end, where that alone does not. */
  default void abandon(RunAgentInput input) {}

  static ChildSource remote(RemoteAgent agent) {
    requireNonNull(agent, "agent");
    return (input, options, feed) ->
        agent.publish(input).subscribe(feed.subscriber(event -> child -> child.accept(event)));
  }

  static ChildSource remote(RemoteAgent agent, BiConsumer<ThreadId, RunId> cancel) {
    ChildSource streaming = remote(agent);
    requireNonNull(cancel, "cancel");
    return new ChildSource() {
      @Override
      public void start(RunAgentInput input, RunOptions options, ChildFeed feed) {
        streaming.start(input, options, feed);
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
                    Log.warn("The run of a remote child agent could not be cancelled", e);
                  }
                });
      }
    };
  }

  static ChildSource local(Agent agent, Executor executor) {
    requireNonNull(agent, "agent");
    requireNonNull(executor, "executor");
    return (input, options, feed) -> {
      Agent watched =
          run -> {
            feed.watch(run.unit());
            try {
              agent.run(run);
            } catch (Exception | Error e) {
              feed.blame(e);
              throw e;
            }
          };
      // The feed has the buffer. What waited in another would be lost at a time-out.
      RunOptions own =
          options.withInputEcho(false).withBufferSize(1).withExecutor(elsewhere(executor));
      RunPublisher.<Consumer<ChildRun>>of(input, watched, own, ChildSource::signalling)
          .subscribe(feed.subscriber(signal -> signal));
    };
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
