package dev.aguiwire.http;

import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.run.RunOptions;

/** What stands behind an endpoint. */
@FunctionalInterface
interface Runs {
  Feed start(String principal, RunAgentInput input, RunOptions options);
}
