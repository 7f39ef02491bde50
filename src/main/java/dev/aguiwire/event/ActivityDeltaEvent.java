package dev.aguiwire.event;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Changes the content of an activity message by a patch.
 *
 * @param messageId the activity message, made by an earlier snapshot
 * @param activityType the kind of activity from now on
 * @param patch the patch, with paths that start inside the content
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "ACTIVITY_DELTA")
@Schema(description = "Changes the content of an activity message by a patch.")
public record ActivityDeltaEvent(
    @Protobuf(3) @Schema(description = "The activity message, made by an earlier snapshot.")
        MessageId messageId,
    @Protobuf(4) @Schema(description = "The kind of activity from now on.") String activityType,
    @Protobuf(5) @Schema(description = "The patch, with paths that start inside the content.")
        JsonPatch patch,
    @Protobuf(2) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<ActivityDeltaEvent> {

  /** Refuses what the schema forbids. */
  public ActivityDeltaEvent {
    Require.present(messageId, "messageId");
    Require.present(activityType, "activityType");
    Require.present(patch, "patch");
    EventBase.requireFits(base, ActivityDeltaEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static ActivityDeltaEvent of(MessageId messageId, String activityType, JsonPatch patch) {
    return new ActivityDeltaEvent(messageId, activityType, patch, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static ActivityDeltaEvent of(String messageId, String activityType, JsonPatch patch) {
    return of(MessageId.of(messageId), activityType, patch);
  }

  /** Returns a copy with the given {@code messageId}. */
  public ActivityDeltaEvent withMessageId(MessageId messageId) {
    return new ActivityDeltaEvent(messageId, activityType, patch, subagentRunId, base);
  }

  /** Returns a copy with the given {@code messageId}. */
  public ActivityDeltaEvent withMessageId(String messageId) {
    return withMessageId(MessageId.of(messageId));
  }

  /** Returns a copy with the given {@code activityType}. */
  public ActivityDeltaEvent withActivityType(String activityType) {
    return new ActivityDeltaEvent(messageId, activityType, patch, subagentRunId, base);
  }

  /** Returns a copy with the given {@code patch}. */
  public ActivityDeltaEvent withPatch(JsonPatch patch) {
    return new ActivityDeltaEvent(messageId, activityType, patch, subagentRunId, base);
  }

  @Override
  public ActivityDeltaEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new ActivityDeltaEvent(messageId, activityType, patch, subagentRunId, base);
  }

  @Override
  public ActivityDeltaEvent withBase(EventBase base) {
    return new ActivityDeltaEvent(messageId, activityType, patch, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.ACTIVITY_DELTA;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitActivityDelta(this);
  }
}
