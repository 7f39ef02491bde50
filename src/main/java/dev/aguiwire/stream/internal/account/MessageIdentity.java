package dev.aguiwire.stream.internal.account;

import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.message.Role;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What makes a message the one it is.
 *
 * @param name the speaker's name
 * @param call for a tool message, the call that it answers
 * @param implied whether only a call's parentMessageId has named the message so far
 */
public record MessageIdentity(
    Role role,
    @Nullable String name,
    @Nullable KnownCall call,
    @Nullable SubagentRunId tag,
    boolean implied) {
  /** Whether one id may stand for both. */
  public boolean isSameMessage(MessageIdentity other) {
    return role.equals(other.role) && Objects.equals(call, other.call);
  }

  /** Whether it is a message that TEXT_MESSAGE_START opens again, and does not make. */
  public boolean isStreamedText() {
    return !implied
        && !role.equals(Role.TOOL)
        && !role.equals(Role.REASONING)
        && !role.equals(Role.ACTIVITY);
  }
}
