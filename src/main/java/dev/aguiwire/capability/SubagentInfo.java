package dev.aguiwire.capability;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A subagent that an agent can hand work to.
 *
 * @param name its name
 * @param description what it is for; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(description = "A subagent that an agent can hand work to.")
public record SubagentInfo(
    @Schema(description = "Its name.") String name,
    @Schema(description = "What it is for.") @Nullable String description,
    JsonObject extensions) {

  /** Refuses what the schema forbids. */
  public SubagentInfo {
    Require.present(name, "name");
    Require.onlyUnknown(extensions, SubagentInfo.class);
  }

  /** Returns an instance with only the required fields. */
  public static SubagentInfo of(String name) {
    return new SubagentInfo(name, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code name}. */
  public SubagentInfo withName(String name) {
    return new SubagentInfo(name, description, extensions);
  }

  /** Returns a copy with the given {@code description}, or without one if null. */
  public SubagentInfo withDescription(@Nullable String description) {
    return new SubagentInfo(name, description, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public SubagentInfo withExtensions(JsonObject extensions) {
    return new SubagentInfo(name, description, extensions);
  }
}
