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
 * Instructions from the developer of the application.
 *
 * @param id the id of the message
 * @param content the instructions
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
@Constant(member = "role", value = "developer", position = 1, protobuf = 2)
@Schema(description = "Instructions from the developer of the application.")
public record DeveloperMessage(
    @Protobuf(1) @Schema(description = "The id of the message.") MessageId id,
    @Protobuf(3) @Schema(description = "The instructions.") String content,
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
  public DeveloperMessage {
    Require.present(id, "id");
    Require.present(content, "content");
    Require.onlyUnknown(extensions, DeveloperMessage.class);
  }

  /** Returns an instance with only the required fields. */
  public static DeveloperMessage of(MessageId id, String content) {
    return new DeveloperMessage(id, content, null, null, null, null, null, JsonObject.EMPTY);
  }

  /** Returns an instance with only the required fields, from plain strings. */
  public static DeveloperMessage of(String id, String content) {
    return of(MessageId.of(id), content);
  }

  /** Returns a copy with the given {@code id}. */
  public DeveloperMessage withId(MessageId id) {
    return new DeveloperMessage(
        id, content, name, encryptedValue, encryptedValueType, subagentRunId, metadata, extensions);
  }

  /** Returns a copy with the given {@code id}. */
  public DeveloperMessage withId(String id) {
    return withId(MessageId.of(id));
  }

  /** Returns a copy with the given {@code content}. */
  public DeveloperMessage withContent(String content) {
    return new DeveloperMessage(
        id, content, name, encryptedValue, encryptedValueType, subagentRunId, metadata, extensions);
  }

  /** Returns a copy with the given {@code name}, or without one if null. */
  public DeveloperMessage withName(@Nullable String name) {
    return new DeveloperMessage(
        id, content, name, encryptedValue, encryptedValueType, subagentRunId, metadata, extensions);
  }

  /** Returns a copy with the given {@code encryptedValue}, or without one if null. */
  public DeveloperMessage withEncryptedValue(@Nullable String encryptedValue) {
    return new DeveloperMessage(
        id, content, name, encryptedValue, encryptedValueType, subagentRunId, metadata, extensions);
  }

  /** Returns a copy with the given {@code encryptedValueType}, or without one if null. */
  public DeveloperMessage withEncryptedValueType(@Nullable String encryptedValueType) {
    return new DeveloperMessage(
        id, content, name, encryptedValue, encryptedValueType, subagentRunId, metadata, extensions);
  }

  /** Returns a copy with the given {@code subagentRunId}, or without one if null. */
  public DeveloperMessage withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new DeveloperMessage(
        id, content, name, encryptedValue, encryptedValueType, subagentRunId, metadata, extensions);
  }

  /** Returns a copy with the given {@code subagentRunId}. */
  public DeveloperMessage withSubagentRunId(String subagentRunId) {
    return withSubagentRunId(SubagentRunId.of(subagentRunId));
  }

  /** Returns a copy with the given {@code metadata}, or without one if null. */
  public DeveloperMessage withMetadata(@Nullable JsonObject metadata) {
    return new DeveloperMessage(
        id, content, name, encryptedValue, encryptedValueType, subagentRunId, metadata, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public DeveloperMessage withExtensions(JsonObject extensions) {
    return new DeveloperMessage(
        id, content, name, encryptedValue, encryptedValueType, subagentRunId, metadata, extensions);
  }

  @Override
  public Role role() {
    return Role.DEVELOPER;
  }
}
