package dev.aguiwire.event;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Announces an invocation of a subagent.
 *
 * @param subagentRunId the id that the events of this invocation carry
 * @param name the name of the subagent
 * @param description what it is to do; null if absent
 * @param parentSubagentRunId the subagent that invoked it, where that is not the parent agent; null
 *     if absent
 * @param parentToolCallId the call that invoked it; null if absent
 * @param parentMessageId the message that invoked it; null if absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "SUBAGENT_STARTED")
@Schema(description = "Announces an invocation of a subagent.")
public record SubagentStartedEvent(
    @Protobuf(2) @Schema(description = "The id that the events of this invocation carry.")
        SubagentRunId subagentRunId,
    @Protobuf(3) @Schema(description = "The name of the subagent.") String name,
    @Protobuf(4) @Schema(description = "What it is to do.") @Nullable String description,
    @Protobuf(5)
        @Schema(description = "The subagent that invoked it, where that is not the parent agent.")
        @Nullable SubagentRunId parentSubagentRunId,
    @Protobuf(6) @Schema(description = "The call that invoked it.")
        @Nullable ToolCallId parentToolCallId,
    @Protobuf(7) @Schema(description = "The message that invoked it.")
        @Nullable MessageId parentMessageId,
    EventBase base)
    implements TypedEvent<SubagentStartedEvent> {

  /** Refuses what the schema forbids. */
  public SubagentStartedEvent {
    Require.present(subagentRunId, "subagentRunId");
    Require.present(name, "name");
    EventBase.requireFits(base, SubagentStartedEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static SubagentStartedEvent of(SubagentRunId subagentRunId, String name) {
    return new SubagentStartedEvent(subagentRunId, name, null, null, null, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static SubagentStartedEvent of(String subagentRunId, String name) {
    return of(SubagentRunId.of(subagentRunId), name);
  }

  /** Returns a copy with the given {@code subagentRunId}. */
  public SubagentStartedEvent withSubagentRunId(SubagentRunId subagentRunId) {
    return with(draft -> draft.subagentRunId = subagentRunId);
  }

  /** Returns a copy with the given {@code subagentRunId}. */
  public SubagentStartedEvent withSubagentRunId(String subagentRunId) {
    return withSubagentRunId(SubagentRunId.of(subagentRunId));
  }

  /** Returns a copy with the given {@code name}. */
  public SubagentStartedEvent withName(String name) {
    return with(draft -> draft.name = name);
  }

  /** Returns a copy with the given {@code description}, or without one if null. */
  public SubagentStartedEvent withDescription(@Nullable String description) {
    return with(draft -> draft.description = description);
  }

  /** Returns a copy with the given {@code parentSubagentRunId}, or without one if null. */
  public SubagentStartedEvent withParentSubagentRunId(@Nullable SubagentRunId parentSubagentRunId) {
    return with(draft -> draft.parentSubagentRunId = parentSubagentRunId);
  }

  /** Returns a copy with the given {@code parentSubagentRunId}. */
  public SubagentStartedEvent withParentSubagentRunId(String parentSubagentRunId) {
    return withParentSubagentRunId(SubagentRunId.of(parentSubagentRunId));
  }

  /** Returns a copy with the given {@code parentToolCallId}, or without one if null. */
  public SubagentStartedEvent withParentToolCallId(@Nullable ToolCallId parentToolCallId) {
    return with(draft -> draft.parentToolCallId = parentToolCallId);
  }

  /** Returns a copy with the given {@code parentToolCallId}. */
  public SubagentStartedEvent withParentToolCallId(String parentToolCallId) {
    return withParentToolCallId(ToolCallId.of(parentToolCallId));
  }

  /** Returns a copy with the given {@code parentMessageId}, or without one if null. */
  public SubagentStartedEvent withParentMessageId(@Nullable MessageId parentMessageId) {
    return with(draft -> draft.parentMessageId = parentMessageId);
  }

  /** Returns a copy with the given {@code parentMessageId}. */
  public SubagentStartedEvent withParentMessageId(String parentMessageId) {
    return withParentMessageId(MessageId.of(parentMessageId));
  }

  @Override
  public SubagentStartedEvent withBase(EventBase base) {
    return with(draft -> draft.base = base);
  }

  @Override
  public EventType type() {
    return EventType.SUBAGENT_STARTED;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitSubagentStarted(this);
  }

  private SubagentStartedEvent with(Consumer<Draft> change) {
    Draft draft = new Draft();
    change.accept(draft);
    return new SubagentStartedEvent(
        draft.subagentRunId,
        draft.name,
        draft.description,
        draft.parentSubagentRunId,
        draft.parentToolCallId,
        draft.parentMessageId,
        draft.base);
  }

  /** The components of a copy, until the constructor has checked them. */
  private final class Draft {
    SubagentRunId subagentRunId = subagentRunId();
    String name = name();
    @Nullable String description = description();
    @Nullable SubagentRunId parentSubagentRunId = parentSubagentRunId();
    @Nullable ToolCallId parentToolCallId = parentToolCallId();
    @Nullable MessageId parentMessageId = parentMessageId();
    EventBase base = base();
  }
}
