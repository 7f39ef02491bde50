package dev.aguiwire.event;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.internal.Require;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.Role;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a call that the agent ran itself. It makes a tool message.
 *
 * @param messageId the id of the new tool message, not that of the message holding the call
 * @param toolCallId the call that this answers
 * @param content the result, as plain text or as a list of parts
 * @param role always {@code tool} where stated; null if absent
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "TOOL_CALL_RESULT")
@Schema(description = "The answer to a call that the agent ran itself. It makes a tool message.")
public record ToolCallResultEvent(
    @Protobuf(3)
        @Schema(
            description =
                "The id of the new tool message, not that of the message holding the call.")
        MessageId messageId,
    @Protobuf(4) @Schema(description = "The call that this answers.") ToolCallId toolCallId,
    @Protobuf(value = 5, parts = 7)
        @Schema(description = "The result, as plain text or as a list of parts.")
        MessageContent content,
    @Protobuf(6) @Schema(description = "Always `tool` where stated.", _const = "tool")
        @Nullable Role role,
    @Protobuf(2) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<ToolCallResultEvent> {

  /** Refuses what the schema forbids. */
  public ToolCallResultEvent {
    Require.present(messageId, "messageId");
    Require.present(toolCallId, "toolCallId");
    Require.present(content, "content");
    Require.absentOr(Role.TOOL, role, "role");
    EventBase.requireFits(base, ToolCallResultEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static ToolCallResultEvent of(
      MessageId messageId, ToolCallId toolCallId, MessageContent content) {
    return new ToolCallResultEvent(messageId, toolCallId, content, null, null, EventBase.EMPTY);
  }

  /** Returns an event with only the required fields, from plain strings. */
  public static ToolCallResultEvent of(String messageId, String toolCallId, String content) {
    return of(MessageId.of(messageId), ToolCallId.of(toolCallId), MessageContent.of(content));
  }

  /** Returns a copy with the given {@code messageId}. */
  public ToolCallResultEvent withMessageId(MessageId messageId) {
    return new ToolCallResultEvent(messageId, toolCallId, content, role, subagentRunId, base);
  }

  /** Returns a copy with the given {@code messageId}. */
  public ToolCallResultEvent withMessageId(String messageId) {
    return withMessageId(MessageId.of(messageId));
  }

  /** Returns a copy with the given {@code toolCallId}. */
  public ToolCallResultEvent withToolCallId(ToolCallId toolCallId) {
    return new ToolCallResultEvent(messageId, toolCallId, content, role, subagentRunId, base);
  }

  /** Returns a copy with the given {@code toolCallId}. */
  public ToolCallResultEvent withToolCallId(String toolCallId) {
    return withToolCallId(ToolCallId.of(toolCallId));
  }

  /** Returns a copy with the given {@code content}. */
  public ToolCallResultEvent withContent(MessageContent content) {
    return new ToolCallResultEvent(messageId, toolCallId, content, role, subagentRunId, base);
  }

  /** Returns a copy with the given {@code content}. */
  public ToolCallResultEvent withContent(String content) {
    return withContent(MessageContent.of(content));
  }

  /** Returns a copy with the given {@code role}, or without one if null. */
  public ToolCallResultEvent withRole(@Nullable Role role) {
    return new ToolCallResultEvent(messageId, toolCallId, content, role, subagentRunId, base);
  }

  @Override
  public ToolCallResultEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new ToolCallResultEvent(messageId, toolCallId, content, role, subagentRunId, base);
  }

  @Override
  public ToolCallResultEvent withBase(EventBase base) {
    return new ToolCallResultEvent(messageId, toolCallId, content, role, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.TOOL_CALL_RESULT;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitToolCallResult(this);
  }
}
