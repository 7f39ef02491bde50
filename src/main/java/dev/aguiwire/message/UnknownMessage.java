package dev.aguiwire.message;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.internal.Require;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Message} of a kind that this release does not know, kept so that it can be written back.
 *
 * @param json the whole object, its {@code role} included
 */
@JacksonBinding
public record UnknownMessage(JsonObject json) implements Message {

  /** Refuses an object whose {@code role} is missing, not a string, or a known one. */
  public UnknownMessage {
    Require.unknownVariant(json, Message.class);
  }

  /**
   * Returns the id.
   *
   * @throws IllegalStateException if the object has no string {@code id}
   */
  @Override
  public MessageId id() {
    if (json.get("id") instanceof JsonString id) {
      return MessageId.of(id.value());
    }
    throw new IllegalStateException("this message of an unknown role has no id");
  }

  @Override
  public Role role() {
    return Role.of(Require.discriminator(json, "role"));
  }

  @Override
  public @Nullable SubagentRunId subagentRunId() {
    return json.get("subagentRunId") instanceof JsonString id ? SubagentRunId.of(id.value()) : null;
  }

  @Override
  public @Nullable JsonObject metadata() {
    return json.get("metadata") instanceof JsonObject metadata ? metadata : null;
  }
}
