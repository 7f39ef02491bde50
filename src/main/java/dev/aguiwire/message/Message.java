package dev.aguiwire.message;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.internal.declare.Discriminator;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a conversation.
 *
 * <p>Later releases may add kinds, so a {@code switch} over them needs a {@code default}.
 */
@JacksonBinding
@Discriminator(member = "role", unknown = UnknownMessage.class)
@Schema(description = "One entry of a conversation.")
public sealed interface Message
    permits DeveloperMessage,
        SystemMessage,
        AssistantMessage,
        UserMessage,
        ToolMessage,
        ActivityMessage,
        ReasoningMessage,
        UnknownMessage,
        LaterMessage {

  /** Returns the id, which stands for this message in its whole thread. */
  MessageId id();

  /** Returns whom the message is from, which tells the kinds apart. */
  Role role();

  /** Returns the subagent that owns the message, or null for the parent agent. */
  @Nullable SubagentRunId subagentRunId();

  /** Returns the application's free data, or null if absent. */
  @Nullable JsonObject metadata();
}
