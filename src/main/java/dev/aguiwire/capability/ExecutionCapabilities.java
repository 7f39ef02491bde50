package dev.aguiwire.capability;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * How an agent runs, and for how long.
 *
 * @param codeExecution whether it can run code; null if absent
 * @param sandboxed whether that code runs in isolation; null if absent
 * @param maxIterations the most rounds that one run takes; null if absent
 * @param maxExecutionTime the longest that one run takes, in milliseconds; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(description = "How an agent runs, and for how long.")
public record ExecutionCapabilities(
    @Schema(description = "Whether it can run code.") @Nullable Boolean codeExecution,
    @Schema(description = "Whether that code runs in isolation.") @Nullable Boolean sandboxed,
    @Schema(
            description = "The most rounds that one run takes.",
            minimum = "0",
            maximum = Require.MAX_INTEGER_TEXT)
        @Nullable Long maxIterations,
    @Schema(
            description = "The longest that one run takes, in milliseconds.",
            minimum = "0",
            maximum = Require.MAX_INTEGER_TEXT)
        @Nullable Long maxExecutionTime,
    JsonObject extensions) {

  /** Refuses what the schema forbids. */
  public ExecutionCapabilities {
    Require.count(maxIterations, "maxIterations");
    Require.count(maxExecutionTime, "maxExecutionTime");
    Require.onlyUnknown(extensions, ExecutionCapabilities.class);
  }

  /** Returns an instance with every field absent. */
  public static ExecutionCapabilities of() {
    return new ExecutionCapabilities(null, null, null, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code codeExecution}, or without one if null. */
  public ExecutionCapabilities withCodeExecution(@Nullable Boolean codeExecution) {
    return new ExecutionCapabilities(
        codeExecution, sandboxed, maxIterations, maxExecutionTime, extensions);
  }

  /** Returns a copy with the given {@code sandboxed}, or without one if null. */
  public ExecutionCapabilities withSandboxed(@Nullable Boolean sandboxed) {
    return new ExecutionCapabilities(
        codeExecution, sandboxed, maxIterations, maxExecutionTime, extensions);
  }

  /** Returns a copy with the given {@code maxIterations}, or without one if null. */
  public ExecutionCapabilities withMaxIterations(@Nullable Long maxIterations) {
    return new ExecutionCapabilities(
        codeExecution, sandboxed, maxIterations, maxExecutionTime, extensions);
  }

  /** Returns a copy with the given {@code maxIterations}. */
  public ExecutionCapabilities withMaxIterations(long maxIterations) {
    return withMaxIterations(Long.valueOf(maxIterations));
  }

  /** Returns a copy with the given {@code maxExecutionTime}, or without one if null. */
  public ExecutionCapabilities withMaxExecutionTime(@Nullable Long maxExecutionTime) {
    return new ExecutionCapabilities(
        codeExecution, sandboxed, maxIterations, maxExecutionTime, extensions);
  }

  /** Returns a copy with the given {@code maxExecutionTime}. */
  public ExecutionCapabilities withMaxExecutionTime(long maxExecutionTime) {
    return withMaxExecutionTime(Long.valueOf(maxExecutionTime));
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public ExecutionCapabilities withExtensions(JsonObject extensions) {
    return new ExecutionCapabilities(
        codeExecution, sandboxed, maxIterations, maxExecutionTime, extensions);
  }
}
