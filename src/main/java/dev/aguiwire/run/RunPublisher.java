package dev.aguiwire.run;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.flow.BoundedPublisher;
import java.util.concurrent.Flow;
import java.util.function.Function;

/** Runs an agent behind a bounded publisher. */
final class RunPublisher {
  private RunPublisher() {}

  /** Returns a publisher of whatever the sink, made for each subscription, puts in the outlet. */
  static <T> Flow.Publisher<T> of(
      RunAgentInput input,
      Agent agent,
      RunOptions options,
      Function<BoundedPublisher.Outlet<T>, EventSink> sink) {
    requireNonNull(input, "input is required");
    requireNonNull(agent, "agent is required");
    return new BoundedPublisher<>(
        options.bufferSize(),
        options.executor(),
        outlet -> {
          RunWriter run = RunWriter.open(input, sink.apply(outlet), options);
          outlet.onCancel(run::cancel);
          run.onCancel(outlet::stopWaiting);
          run.ended().thenRun(outlet::complete);
          run.start(agent);
        });
  }
}
