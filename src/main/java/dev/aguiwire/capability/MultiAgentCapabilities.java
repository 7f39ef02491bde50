package dev.aguiwire.capability;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an agent works with other agents.
 *
 * @param supported whether it works with others at all; null if absent
 * @param delegation whether it can give a task to another and stay in charge; null if absent
 * @param handoffs whether it can pass the conversation to another; null if absent
 * @param subagents the subagents that it can invoke; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(description = "How an agent works with other agents.")
public record MultiAgentCapabilities(
    @Schema(description = "Whether it works with others at all.") @Nullable Boolean supported,
    @Schema(description = "Whether it can give a task to another and stay in charge.")
        @Nullable Boolean delegation,
    @Schema(description = "Whether it can pass the conversation to another.")
        @Nullable Boolean handoffs,
    @Schema(description = "The subagents that it can invoke.")
        @Nullable List<SubagentInfo> subagents,
    JsonObject extensions) {

  /** Refuses what the schema forbids, and copies each list. */
  public MultiAgentCapabilities {
    subagents = Require.optionalList(subagents, "subagents");
    Require.onlyUnknown(extensions, MultiAgentCapabilities.class);
  }

  /** Returns an instance with every field absent. */
  public static MultiAgentCapabilities of() {
    return new MultiAgentCapabilities(null, null, null, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code supported}, or without one if null. */
  public MultiAgentCapabilities withSupported(@Nullable Boolean supported) {
    return new MultiAgentCapabilities(supported, delegation, handoffs, subagents, extensions);
  }

  /** Returns a copy with the given {@code delegation}, or without one if null. */
  public MultiAgentCapabilities withDelegation(@Nullable Boolean delegation) {
    return new MultiAgentCapabilities(supported, delegation, handoffs, subagents, extensions);
  }

  /** Returns a copy with the given {@code handoffs}, or without one if null. */
  public MultiAgentCapabilities withHandoffs(@Nullable Boolean handoffs) {
    return new MultiAgentCapabilities(supported, delegation, handoffs, subagents, extensions);
  }

  /** Returns a copy with the given {@code subagents}, or without one if null. */
  public MultiAgentCapabilities withSubagents(@Nullable List<SubagentInfo> subagents) {
    return new MultiAgentCapabilities(supported, delegation, handoffs, subagents, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public MultiAgentCapabilities withExtensions(JsonObject extensions) {
    return new MultiAgentCapabilities(supported, delegation, handoffs, subagents, extensions);
  }
}
