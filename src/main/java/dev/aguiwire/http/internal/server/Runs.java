package dev.aguiwire.http.internal.server;

import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.run.RunOptions;

/** What stands behind an endpoint. */
@FunctionalInterface
public interface Runs {
  EventFeed start(String principal, RunAgentInput input, RunOptions options);
}
