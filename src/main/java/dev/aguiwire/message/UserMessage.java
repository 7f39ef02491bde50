package dev.aguiwire.message;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.internal.declare.Since;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What the user said or attached.
 *
 * @param id the id of the message
 * @param content plain text, or a list of text and media parts
 * @param name a label for the speaker; null if absent
 * @param encryptedValue an opaque value from the producer, to be stored and sent back unchanged;
 *     null if absent
 * @param encryptedValueType what kind of value {@code encryptedValue} is, in the producer's own
 *     terms; null if absent
 * @param subagentRunId the subagent that this belongs to, where that is not the parent agent; null
 *     if absent
 * @param metadata free data for the application; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Constant(member = "role", value = "user", position = 1, protobuf = 2)
@Schema(description = "What the user said or attached.")
public record UserMessage(
    @Protobuf(1) @Schema(description = "The id of the message.") MessageId id,
    @Protobuf(value = 3, parts = 8)
        @Schema(description = "Plain text, or a list of text and media parts.")
        MessageContent content,
    @Protobuf(4) @Schema(description = "A label for the speaker.") @Nullable String name,
    @Protobuf(11)
        @Schema(
            description =
                "An opaque value from the producer, to be stored and sent back unchanged.")
        @Nullable String encryptedValue,
    @Protobuf(14)
        @Since("1.1")
        @Schema(
            description = "What kind of value `encryptedValue` is, in the producer's own terms.")
        @Nullable String encryptedValueType,
    @Protobuf(10)
        @Schema(
            description = "The subagent that this belongs to, where that is not the parent agent.")
        @Nullable SubagentRunId subagentRunId,
    @Protobuf(9) @Schema(description = "Free data for the application.")
        @Nullable JsonObject metadata,
    JsonObject extensions)
    implements Message {

  /** Refuses what the schema forbids. */
  public UserMessage {
    Require.present(id, "id");
    Require.present(content, "content");
    Require.onlyUnknown(extensions, UserMessage.class);
  }

  /** Returns an instance with only the required fields. */
  public static UserMessage of(MessageId id, MessageContent content) {
    return new UserMessage(id, content, null, null, null, null, null, JsonObject.EMPTY);
  }

  /** Returns an instance with only the required fields, from plain strings. */
  public static UserMessage of(String id, String content) {
    return of(MessageId.of(id), MessageContent.of(content));
  }

  /** Returns a copy with the given {@code id}. */
  public UserMessage withId(MessageId id) {
    return new UserMessage(
        id, content, name, encryptedValue, encryptedValueType, subagentRunId, metadata, extensions);
  }

  /** Returns a copy with the given {@code id}. */
  public UserMessage withId(String id) {
    return withId(MessageId.of(id));
  }

  /** Returns a copy with the given {@code content}. */
  public UserMessage withContent(MessageContent content) {
    return new UserMessage(
        id, content, name, encryptedValue, encryptedValueType, subagentRunId, metadata, extensions);
  }

  /** Returns a copy with the given {@code content}. */
  public UserMessage withContent(String content) {
    return withContent(MessageContent.of(content));
  }

  /** Returns a copy with the given {@code name}, or without one if null. */
  public UserMessage withName(@Nullable String name) {
    return new UserMessage(
        id, content, name, encryptedValue, encryptedValueType, subagentRunId, metadata, extensions);
  }

  /** Returns a copy with the given {@code encryptedValue}, or without one if null. */
  public UserMessage withEncryptedValue(@Nullable String encryptedValue) {
    return new UserMessage(
        id, content, name, encryptedValue, encryptedValueType, subagentRunId, metadata, extensions);
  }

  /** Returns a copy with the given {@code encryptedValueType}, or without one if null. */
  public UserMessage withEncryptedValueType(@Nullable String encryptedValueType) {
    return new UserMessage(
        id, content, name, encryptedValue, encryptedValueType, subagentRunId, metadata, extensions);
  }

  /** Returns a copy with the given {@code subagentRunId}, or without one if null. */
  public UserMessage withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new UserMessage(
        id, content, name, encryptedValue, encryptedValueType, subagentRunId, metadata, extensions);
  }

  /** Returns a copy with the given {@code subagentRunId}. */
  public UserMessage withSubagentRunId(String subagentRunId) {
    return withSubagentRunId(SubagentRunId.of(subagentRunId));
  }

  /** Returns a copy with the given {@code metadata}, or without one if null. */
  public UserMessage withMetadata(@Nullable JsonObject metadata) {
    return new UserMessage(
        id, content, name, encryptedValue, encryptedValueType, subagentRunId, metadata, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public UserMessage withExtensions(JsonObject extensions) {
    return new UserMessage(
        id, content, name, encryptedValue, encryptedValueType, subagentRunId, metadata, extensions);
  }

  @Override
  public Role role() {
    return Role.USER;
  }
}
