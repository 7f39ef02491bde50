package dev.aguiwire.event;

import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;

/**
 * The run was stopped early on purpose. That is neither success nor failure.
 *
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Constant(member = "type", value = "cancelled")
@Schema(description = "The run was stopped early on purpose. That is neither success nor failure.")
public record RunFinishedCancelledOutcome(JsonObject extensions) implements RunFinishedOutcome {

  /** Refuses what the schema forbids. */
  public RunFinishedCancelledOutcome {
    Require.onlyUnknown(extensions, RunFinishedCancelledOutcome.class);
  }

  /** Returns an instance with every field absent. */
  public static RunFinishedCancelledOutcome of() {
    return new RunFinishedCancelledOutcome(JsonObject.EMPTY);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public RunFinishedCancelledOutcome withExtensions(JsonObject extensions) {
    return new RunFinishedCancelledOutcome(extensions);
  }

  @Override
  public String type() {
    return "cancelled";
  }
}
