package dev.aguiwire.message;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Structured progress for display, such as a plan. It is not sent back to the agent.
 *
 * @param id the id of the message
 * @param activityType the kind of activity, which tells a front end how to show it
 * @param content the data to show
 * @param subagentRunId the subagent that this belongs to, where that is not the parent agent; null
 *     if absent
 * @param metadata free data for the application; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Constant(member = "role", value = "activity", position = 1, protobuf = 2)
@Schema(
    description =
        "Structured progress for display, such as a plan. It is not sent back to the " + "agent.")
public record ActivityMessage(
    @Protobuf(1) @Schema(description = "The id of the message.") MessageId id,
    @Protobuf(12)
        @Schema(description = "The kind of activity, which tells a front end how to show it.")
        String activityType,
    @Protobuf(13) @Schema(description = "The data to show.") JsonObject content,
    @Protobuf(10)
        @Schema(
            description = "The subagent that this belongs to, where that is not the parent agent.")
        @Nullable SubagentRunId subagentRunId,
    @Protobuf(9) @Schema(description = "Free data for the application.")
        @Nullable JsonObject metadata,
    JsonObject extensions)
    implements Message {

  /** Refuses what the schema forbids. */
  public ActivityMessage {
    Require.present(id, "id");
    Require.present(activityType, "activityType");
    Require.present(content, "content");
    Require.onlyUnknown(extensions, ActivityMessage.class);
  }

  /** Returns an instance with only the required fields. */
  public static ActivityMessage of(MessageId id, String activityType, JsonObject content) {
    return new ActivityMessage(id, activityType, content, null, null, JsonObject.EMPTY);
  }

  /** Returns an instance with only the required fields, from plain strings. */
  public static ActivityMessage of(String id, String activityType, JsonObject content) {
    return of(MessageId.of(id), activityType, content);
  }

  /** Returns a copy with the given {@code id}. */
  public ActivityMessage withId(MessageId id) {
    return new ActivityMessage(id, activityType, content, subagentRunId, metadata, extensions);
  }

  /** Returns a copy with the given {@code id}. */
  public ActivityMessage withId(String id) {
    return withId(MessageId.of(id));
  }

  /** Returns a copy with the given {@code activityType}. */
  public ActivityMessage withActivityType(String activityType) {
    return new ActivityMessage(id, activityType, content, subagentRunId, metadata, extensions);
  }

  /** Returns a copy with the given {@code content}. */
  public ActivityMessage withContent(JsonObject content) {
    return new ActivityMessage(id, activityType, content, subagentRunId, metadata, extensions);
  }

  /** Returns a copy with the given {@code subagentRunId}, or without one if null. */
  public ActivityMessage withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new ActivityMessage(id, activityType, content, subagentRunId, metadata, extensions);
  }

  /** Returns a copy with the given {@code subagentRunId}. */
  public ActivityMessage withSubagentRunId(String subagentRunId) {
    return withSubagentRunId(SubagentRunId.of(subagentRunId));
  }

  /** Returns a copy with the given {@code metadata}, or without one if null. */
  public ActivityMessage withMetadata(@Nullable JsonObject metadata) {
    return new ActivityMessage(id, activityType, content, subagentRunId, metadata, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public ActivityMessage withExtensions(JsonObject extensions) {
    return new ActivityMessage(id, activityType, content, subagentRunId, metadata, extensions);
  }

  @Override
  public Role role() {
    return Role.ACTIVITY;
  }
}
