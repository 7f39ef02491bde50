package dev.aguiwire.event;

import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.internal.declare.JacksonBinding;
import org.jspecify.annotations.Nullable;

/**
 * An event that either the parent agent or a subagent may send.
 *
 * @param <E> the record that implements this
 */
@JacksonBinding
public sealed interface AttributableEvent<E extends AttributableEvent<E>> extends TypedEvent<E>
    permits TextMessageStartEvent,
        TextMessageContentEvent,
        TextMessageEndEvent,
        TextMessageChunkEvent,
        ToolCallStartEvent,
        ToolCallArgsEvent,
        ToolCallEndEvent,
        ToolCallChunkEvent,
        ToolCallResultEvent,
        StateSnapshotEvent,
        StateDeltaEvent,
        ActivitySnapshotEvent,
        ActivityDeltaEvent,
        RawEvent,
        CustomEvent,
        StepStartedEvent,
        StepFinishedEvent,
        ReasoningStartEvent,
        ReasoningMessageStartEvent,
        ReasoningMessageContentEvent,
        ReasoningMessageEndEvent,
        ReasoningMessageChunkEvent,
        ReasoningEndEvent,
        ReasoningEncryptedValueEvent {

  /** Returns a copy that the given subagent sent, or the parent agent if null. */
  E withSubagentRunId(@Nullable SubagentRunId subagentRunId);

  /** Returns a copy that the given subagent sent. */
  default E withSubagentRunId(String subagentRunId) {
    return withSubagentRunId(SubagentRunId.of(subagentRunId));
  }
}
