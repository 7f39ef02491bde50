package dev.aguiwire.event;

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
 * Makes an activity message, or replaces its content.
 *
 * @param messageId the activity message
 * @param activityType the kind of activity
 * @param content the data to show
 * @param replace whether an existing activity is overwritten, as it is unless this is false; null
 *     if absent
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "ACTIVITY_SNAPSHOT")
@Schema(description = "Makes an activity message, or replaces its content.")
public record ActivitySnapshotEvent(
    @Protobuf(3) @Schema(description = "The activity message.") MessageId messageId,
    @Protobuf(4) @Schema(description = "The kind of activity.") String activityType,
    @Protobuf(5) @Schema(description = "The data to show.") JsonObject content,
    @Protobuf(6)
        @Schema(
            description =
                "Whether an existing activity is overwritten, as it is unless this is false.",
            defaultValue = "true")
        @Nullable Boolean replace,
    @Protobuf(2) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<ActivitySnapshotEvent> {

  /** Refuses what the schema forbids. */
  public ActivitySnapshotEvent {
    Require.present(messageId, "messageId");
    Require.present(activityType, "activityType");
    Require.present(content, "content");
    EventBase.requireFits(base, ActivitySnapshotEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static ActivitySnapshotEvent of(
      MessageId messageId, String activityType, JsonObject content) {
    return new ActivitySnapshotEvent(messageId, activityType, content, null, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static ActivitySnapshotEvent of(
      String messageId, String activityType, JsonObject content) {
    return of(MessageId.of(messageId), activityType, content);
  }

  /** Returns a copy with the given {@code messageId}. */
  public ActivitySnapshotEvent withMessageId(MessageId messageId) {
    return new ActivitySnapshotEvent(
        messageId, activityType, content, replace, subagentRunId, base);
  }

  /** Returns a copy with the given {@code messageId}. */
  public ActivitySnapshotEvent withMessageId(String messageId) {
    return withMessageId(MessageId.of(messageId));
  }

  /** Returns a copy with the given {@code activityType}. */
  public ActivitySnapshotEvent withActivityType(String activityType) {
    return new ActivitySnapshotEvent(
        messageId, activityType, content, replace, subagentRunId, base);
  }

  /** Returns a copy with the given {@code content}. */
  public ActivitySnapshotEvent withContent(JsonObject content) {
    return new ActivitySnapshotEvent(
        messageId, activityType, content, replace, subagentRunId, base);
  }

  /** Returns a copy with the given {@code replace}, or without one if null. */
  public ActivitySnapshotEvent withReplace(@Nullable Boolean replace) {
    return new ActivitySnapshotEvent(
        messageId, activityType, content, replace, subagentRunId, base);
  }

  @Override
  public ActivitySnapshotEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new ActivitySnapshotEvent(
        messageId, activityType, content, replace, subagentRunId, base);
  }

  @Override
  public ActivitySnapshotEvent withBase(EventBase base) {
    return new ActivitySnapshotEvent(
        messageId, activityType, content, replace, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.ACTIVITY_SNAPSHOT;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitActivitySnapshot(this);
  }
}
