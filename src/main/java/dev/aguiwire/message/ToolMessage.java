package dev.aguiwire.message;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.internal.declare.Since;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one tool call.
 *
 * @param id the id of the message
 * @param toolCallId the call that this answers
 * @param content the result, as plain text or as a list of parts
 * @param error why the tool failed; null if absent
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
@Constant(member = "role", value = "tool", position = 1, protobuf = 2)
@Schema(description = "The answer to one tool call.")
public record ToolMessage(
    @Protobuf(1) @Schema(description = "The id of the message.") MessageId id,
    @Protobuf(6) @Schema(description = "The call that this answers.") ToolCallId toolCallId,
    @Protobuf(value = 3, parts = 8)
        @Schema(description = "The result, as plain text or as a list of parts.")
        MessageContent content,
    @Protobuf(7) @Schema(description = "Why the tool failed.") @Nullable String error,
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
  public ToolMessage {
    Require.present(id, "id");
    Require.present(toolCallId, "toolCallId");
    Require.present(content, "content");
    Require.onlyUnknown(extensions, ToolMessage.class);
  }

  /** Returns an instance with only the required fields. */
  public static ToolMessage of(MessageId id, ToolCallId toolCallId, MessageContent content) {
    return new ToolMessage(id, toolCallId, content, null, null, null, null, null, JsonObject.EMPTY);
  }

  /** Returns an instance with only the required fields, from plain strings. */
  public static ToolMessage of(String id, String toolCallId, String content) {
    return of(MessageId.of(id), ToolCallId.of(toolCallId), MessageContent.of(content));
  }

  /** Returns a copy with the given {@code id}. */
  public ToolMessage withId(MessageId id) {
    return with(draft -> draft.id = id);
  }

  /** Returns a copy with the given {@code id}. */
  public ToolMessage withId(String id) {
    return withId(MessageId.of(id));
  }

  /** Returns a copy with the given {@code toolCallId}. */
  public ToolMessage withToolCallId(ToolCallId toolCallId) {
    return with(draft -> draft.toolCallId = toolCallId);
  }

  /** Returns a copy with the given {@code toolCallId}. */
  public ToolMessage withToolCallId(String toolCallId) {
    return withToolCallId(ToolCallId.of(toolCallId));
  }

  /** Returns a copy with the given {@code content}. */
  public ToolMessage withContent(MessageContent content) {
    return with(draft -> draft.content = content);
  }

  /** Returns a copy with the given {@code content}. */
  public ToolMessage withContent(String content) {
    return withContent(MessageContent.of(content));
  }

  /** Returns a copy with the given {@code error}, or without one if null. */
  public ToolMessage withError(@Nullable String error) {
    return with(draft -> draft.error = error);
  }

  /** Returns a copy with the given {@code encryptedValue}, or without one if null. */
  public ToolMessage withEncryptedValue(@Nullable String encryptedValue) {
    return with(draft -> draft.encryptedValue = encryptedValue);
  }

  /** Returns a copy with the given {@code encryptedValueType}, or without one if null. */
  public ToolMessage withEncryptedValueType(@Nullable String encryptedValueType) {
    return with(draft -> draft.encryptedValueType = encryptedValueType);
  }

  /** Returns a copy with the given {@code subagentRunId}, or without one if null. */
  public ToolMessage withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return with(draft -> draft.subagentRunId = subagentRunId);
  }

  /** Returns a copy with the given {@code subagentRunId}. */
  public ToolMessage withSubagentRunId(String subagentRunId) {
    return withSubagentRunId(SubagentRunId.of(subagentRunId));
  }

  /** Returns a copy with the given {@code metadata}, or without one if null. */
  public ToolMessage withMetadata(@Nullable JsonObject metadata) {
    return with(draft -> draft.metadata = metadata);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public ToolMessage withExtensions(JsonObject extensions) {
    return with(draft -> draft.extensions = extensions);
  }

  @Override
  public Role role() {
    return Role.TOOL;
  }

  private ToolMessage with(Consumer<Draft> change) {
    Draft draft = new Draft();
    change.accept(draft);
    return new ToolMessage(
        draft.id,
        draft.toolCallId,
        draft.content,
        draft.error,
        draft.encryptedValue,
        draft.encryptedValueType,
        draft.subagentRunId,
        draft.metadata,
        draft.extensions);
  }

  /** The components of a copy, until the constructor has checked them. */
  private final class Draft {
    MessageId id = id();
    ToolCallId toolCallId = toolCallId();
    MessageContent content = content();
    @Nullable String error = error();
    @Nullable String encryptedValue = encryptedValue();
    @Nullable String encryptedValueType = encryptedValueType();
    @Nullable SubagentRunId subagentRunId = subagentRunId();
    @Nullable JsonObject metadata = metadata();
    JsonObject extensions = extensions();
  }
}
