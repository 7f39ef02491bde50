package dev.aguiwire.capability;

import dev.aguiwire.input.Tool;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an agent can do with tools.
 *
 * @param supported whether it calls tools at all; null if absent
 * @param items its own tools, as opposed to those of a request; null if absent
 * @param parallelCalls whether it can call several tools at once; null if absent
 * @param clientProvided whether it takes tools from the request; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(description = "What an agent can do with tools.")
public record ToolsCapabilities(
    @Schema(description = "Whether it calls tools at all.") @Nullable Boolean supported,
    @Schema(description = "Its own tools, as opposed to those of a request.")
        @Nullable List<Tool> items,
    @Schema(description = "Whether it can call several tools at once.")
        @Nullable Boolean parallelCalls,
    @Schema(description = "Whether it takes tools from the request.")
        @Nullable Boolean clientProvided,
    JsonObject extensions) {

  /** Refuses what the schema forbids, and copies each list. */
  public ToolsCapabilities {
    items = Require.optionalList(items, "items");
    Require.onlyUnknown(extensions, ToolsCapabilities.class);
  }

  /** Returns an instance with every field absent. */
  public static ToolsCapabilities of() {
    return new ToolsCapabilities(null, null, null, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code supported}, or without one if null. */
  public ToolsCapabilities withSupported(@Nullable Boolean supported) {
    return new ToolsCapabilities(supported, items, parallelCalls, clientProvided, extensions);
  }

  /** Returns a copy with the given {@code items}, or without one if null. */
  public ToolsCapabilities withItems(@Nullable List<Tool> items) {
    return new ToolsCapabilities(supported, items, parallelCalls, clientProvided, extensions);
  }

  /** Returns a copy with the given {@code parallelCalls}, or without one if null. */
  public ToolsCapabilities withParallelCalls(@Nullable Boolean parallelCalls) {
    return new ToolsCapabilities(supported, items, parallelCalls, clientProvided, extensions);
  }

  /** Returns a copy with the given {@code clientProvided}, or without one if null. */
  public ToolsCapabilities withClientProvided(@Nullable Boolean clientProvided) {
    return new ToolsCapabilities(supported, items, parallelCalls, clientProvided, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public ToolsCapabilities withExtensions(JsonObject extensions) {
    return new ToolsCapabilities(supported, items, parallelCalls, clientProvided, extensions);
  }
}
