package dev.aguiwire.event;

import dev.aguiwire.id.InterruptId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The subagent is waiting on an interrupt, and may go on in a later run.
 *
 * @param interruptIds the interrupts that it raised itself; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Constant(member = "type", value = "suspended")
@Schema(description = "The subagent is waiting on an interrupt, and may go on in a later run.")
public record SubagentFinishedSuspendedOutcome(
    @Protobuf(5) @Schema(description = "The interrupts that it raised itself.")
        @Nullable List<InterruptId> interruptIds,
    JsonObject extensions)
    implements SubagentFinishedOutcome {

  /** Refuses what the schema forbids, and copies each list. */
  public SubagentFinishedSuspendedOutcome {
    interruptIds = Require.optionalList(interruptIds, "interruptIds");
    Require.onlyUnknown(extensions, SubagentFinishedSuspendedOutcome.class);
  }

  /** Returns an instance with every field absent. */
  public static SubagentFinishedSuspendedOutcome of() {
    return new SubagentFinishedSuspendedOutcome(null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code interruptIds}, or without one if null. */
  public SubagentFinishedSuspendedOutcome withInterruptIds(
      @Nullable List<InterruptId> interruptIds) {
    return new SubagentFinishedSuspendedOutcome(interruptIds, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public SubagentFinishedSuspendedOutcome withExtensions(JsonObject extensions) {
    return new SubagentFinishedSuspendedOutcome(interruptIds, extensions);
  }

  @Override
  public String type() {
    return "suspended";
  }
}
