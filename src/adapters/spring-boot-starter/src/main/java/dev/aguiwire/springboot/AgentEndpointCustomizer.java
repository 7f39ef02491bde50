package dev.aguiwire.springboot;

import dev.aguiwire.http.AgentEndpoint;

/**
 * A bean that changes the endpoint before it is served, after the properties have been applied.
 *
 * @since 1.1
 */
@FunctionalInterface
public interface AgentEndpointCustomizer {
  /** Returns the endpoint to serve in place of this one. */
  AgentEndpoint customize(AgentEndpoint endpoint);
}
