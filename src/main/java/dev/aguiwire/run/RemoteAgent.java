package dev.aguiwire.run;

import dev.aguiwire.event.Event;
import dev.aguiwire.input.RunAgentInput;
import java.util.concurrent.Flow;

/** An agent that runs elsewhere and is known only by its events. The HTTP client is one. */
@FunctionalInterface
public interface RemoteAgent {
  /**
   * Returns the events of one run, which starts on subscription. Cancelling the subscription
   * abandons the run. A failure of the transport is signalled after the events that came before it.
   *
   * @param input the request
   * @return a publisher for one subscriber
   */
  Flow.Publisher<Event> publish(RunAgentInput input);
}
