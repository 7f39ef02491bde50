package dev.aguiwire.springboot;

import dev.aguiwire.http.AgentClient;
import java.net.URI;
import java.util.function.UnaryOperator;

/**
 * A bean that makes clients whose requests carry the current trace, for a relay or a remote child.
 * In an application that does not trace they are plain clients.
 *
 * @since 1.1
 */
public final class AgentClients {
  private final UnaryOperator<AgentClient> tracing;

  AgentClients(UnaryOperator<AgentClient> tracing) {
    this.tracing = tracing;
  }

  /** Returns a client of the endpoint at this URL. */
  public AgentClient of(URI url) {
    return tracing.apply(AgentClient.of(url));
  }

  /** Returns a client of the endpoint at this URL. */
  public AgentClient of(String url) {
    return tracing.apply(AgentClient.of(url));
  }
}
