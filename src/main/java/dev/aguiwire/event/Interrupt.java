package dev.aguiwire.event;

import dev.aguiwire.id.InterruptId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Something that a run needs from outside before it can go on, such as an approval.
 *
 * @param id the id that the reply names
 * @param reason why the run stopped, for a program to read
 * @param message the question, for a person to read; null if absent
 * @param toolCallId the call that waits on the answer; null if absent
 * @param responseSchema the JSON Schema of the answer; null if absent
 * @param expiresAt when it can no longer be answered, by convention in ISO 8601; null if absent
 * @param subagentRunId the subagent that this belongs to, where that is not the parent agent; null
 *     if absent
 * @param metadata free data for the application; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(
    description =
        "Something that a run needs from outside before it can go on, such as an " + "approval.")
public record Interrupt(
    @Protobuf(1) @Schema(description = "The id that the reply names.") InterruptId id,
    @Protobuf(2) @Schema(description = "Why the run stopped, for a program to read.") String reason,
    @Protobuf(3) @Schema(description = "The question, for a person to read.")
        @Nullable String message,
    @Protobuf(4) @Schema(description = "The call that waits on the answer.")
        @Nullable ToolCallId toolCallId,
    @Protobuf(value = 5, asValue = true) @Schema(description = "The JSON Schema of the answer.")
        @Nullable JsonObject responseSchema,
    @Protobuf(6)
        @Schema(description = "When it can no longer be answered, by convention in ISO 8601.")
        @Nullable String expiresAt,
    @Protobuf(8)
        @Schema(
            description = "The subagent that this belongs to, where that is not the parent agent.")
        @Nullable SubagentRunId subagentRunId,
    @Protobuf(value = 7, asValue = true) @Schema(description = "Free data for the application.")
        @Nullable JsonObject metadata,
    JsonObject extensions) {

  /** Refuses what the schema forbids. */
  public Interrupt {
    Require.present(id, "id");
    Require.present(reason, "reason");
    Require.onlyUnknown(extensions, Interrupt.class);
  }

  /** Returns an instance with only the required fields. */
  public static Interrupt of(InterruptId id, String reason) {
    return new Interrupt(id, reason, null, null, null, null, null, null, JsonObject.EMPTY);
  }

  /** Returns an instance with only the required fields, from plain strings. */
  public static Interrupt of(String id, String reason) {
    return of(InterruptId.of(id), reason);
  }

  /** Returns a copy with the given {@code id}. */
  public Interrupt withId(InterruptId id) {
    return with(draft -> draft.id = id);
  }

  /** Returns a copy with the given {@code id}. */
  public Interrupt withId(String id) {
    return withId(InterruptId.of(id));
  }

  /** Returns a copy with the given {@code reason}. */
  public Interrupt withReason(String reason) {
    return with(draft -> draft.reason = reason);
  }

  /** Returns a copy with the given {@code message}, or without one if null. */
  public Interrupt withMessage(@Nullable String message) {
    return with(draft -> draft.message = message);
  }

  /** Returns a copy with the given {@code toolCallId}, or without one if null. */
  public Interrupt withToolCallId(@Nullable ToolCallId toolCallId) {
    return with(draft -> draft.toolCallId = toolCallId);
  }

  /** Returns a copy with the given {@code toolCallId}. */
  public Interrupt withToolCallId(String toolCallId) {
    return withToolCallId(ToolCallId.of(toolCallId));
  }

  /** Returns a copy with the given {@code responseSchema}, or without one if null. */
  public Interrupt withResponseSchema(@Nullable JsonObject responseSchema) {
    return with(draft -> draft.responseSchema = responseSchema);
  }

  /** Returns a copy with the given {@code expiresAt}, or without one if null. */
  public Interrupt withExpiresAt(@Nullable String expiresAt) {
    return with(draft -> draft.expiresAt = expiresAt);
  }

  /** Returns a copy with the given {@code subagentRunId}, or without one if null. */
  public Interrupt withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return with(draft -> draft.subagentRunId = subagentRunId);
  }

  /** Returns a copy with the given {@code subagentRunId}. */
  public Interrupt withSubagentRunId(String subagentRunId) {
    return withSubagentRunId(SubagentRunId.of(subagentRunId));
  }

  /** Returns a copy with the given {@code metadata}, or without one if null. */
  public Interrupt withMetadata(@Nullable JsonObject metadata) {
    return with(draft -> draft.metadata = metadata);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public Interrupt withExtensions(JsonObject extensions) {
    return with(draft -> draft.extensions = extensions);
  }

  private Interrupt with(Consumer<Draft> change) {
    Draft draft = new Draft();
    change.accept(draft);
    return new Interrupt(
        draft.id,
        draft.reason,
        draft.message,
        draft.toolCallId,
        draft.responseSchema,
        draft.expiresAt,
        draft.subagentRunId,
        draft.metadata,
        draft.extensions);
  }

  /** The components of a copy, until the constructor has checked them. */
  private final class Draft {
    InterruptId id = id();
    String reason = reason();
    @Nullable String message = message();
    @Nullable ToolCallId toolCallId = toolCallId();
    @Nullable JsonObject responseSchema = responseSchema();
    @Nullable String expiresAt = expiresAt();
    @Nullable SubagentRunId subagentRunId = subagentRunId();
    @Nullable JsonObject metadata = metadata();
    JsonObject extensions = extensions();
  }
}
