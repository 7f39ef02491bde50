package dev.aguiwire.http.internal.server;

import dev.aguiwire.input.RunAgentInput;

/** What stands behind an endpoint. */
@FunctionalInterface
public interface Runs {
  EventFeed start(
      String principal, RequestHead request, RunAgentInput input, EndpointSettings settings);
}
