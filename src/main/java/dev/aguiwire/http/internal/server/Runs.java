package dev.aguiwire.http.internal.server;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.input.RunAgentInput;

/** What stands behind an endpoint. */
@FunctionalInterface
public interface Runs {
  EventFeed start(
      String principal, RequestHead request, RunAgentInput input, EndpointSettings settings);

  /** Returns the version of the protocol in which the runs are written. */
  default ProtocolVersion version(EndpointSettings settings) {
    return settings.runOptions.protocolVersion();
  }
}
