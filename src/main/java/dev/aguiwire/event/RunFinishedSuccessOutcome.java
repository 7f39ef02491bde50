package dev.aguiwire.event;

import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The run completed, or stopped for the front end to run its tools.
 *
 * @param pendingToolCallIds the calls of this run that have no result yet, in the order they were
 *     made; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Constant(member = "type", value = "success")
@Schema(description = "The run completed, or stopped for the front end to run its tools.")
public record RunFinishedSuccessOutcome(
    @Protobuf(8)
        @Schema(
            description =
                "The calls of this run that have no result yet, in the order they were made.")
        @Nullable List<ToolCallId> pendingToolCallIds,
    JsonObject extensions)
    implements RunFinishedOutcome {

  /** Refuses what the schema forbids, and copies each list. */
  public RunFinishedSuccessOutcome {
    pendingToolCallIds = Require.optionalList(pendingToolCallIds, "pendingToolCallIds");
    Require.onlyUnknown(extensions, RunFinishedSuccessOutcome.class);
  }

  /** Returns an instance with every field absent. */
  public static RunFinishedSuccessOutcome of() {
    return new RunFinishedSuccessOutcome(null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code pendingToolCallIds}, or without one if null. */
  public RunFinishedSuccessOutcome withPendingToolCallIds(
      @Nullable List<ToolCallId> pendingToolCallIds) {
    return new RunFinishedSuccessOutcome(pendingToolCallIds, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public RunFinishedSuccessOutcome withExtensions(JsonObject extensions) {
    return new RunFinishedSuccessOutcome(pendingToolCallIds, extensions);
  }

  @Override
  public String type() {
    return "success";
  }
}
