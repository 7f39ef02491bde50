package dev.aguiwire.event;

import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;

/**
 * The subagent completed its work.
 *
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Constant(member = "type", value = "success")
@Schema(description = "The subagent completed its work.")
public record SubagentFinishedSuccessOutcome(JsonObject extensions)
    implements SubagentFinishedOutcome {

  /** Refuses what the schema forbids. */
  public SubagentFinishedSuccessOutcome {
    Require.onlyUnknown(extensions, SubagentFinishedSuccessOutcome.class);
  }

  /** Returns an instance with every field absent. */
  public static SubagentFinishedSuccessOutcome of() {
    return new SubagentFinishedSuccessOutcome(JsonObject.EMPTY);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public SubagentFinishedSuccessOutcome withExtensions(JsonObject extensions) {
    return new SubagentFinishedSuccessOutcome(extensions);
  }

  @Override
  public String type() {
    return "success";
  }
}
