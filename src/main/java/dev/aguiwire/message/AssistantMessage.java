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
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the agent said, and the tools that it called.
 *
 * @param id the id of the message
 * @param content the text, which a message that only calls tools need not have; null if absent
 * @param toolCalls the calls, in the order they were made; null if absent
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
@Constant(member = "role", value = "assistant", position = 1, protobuf = 2)
@Schema(description = "What the agent said, and the tools that it called.")
public record AssistantMessage(
    @Protobuf(1) @Schema(description = "The id of the message.") MessageId id,
    @Protobuf(3)
        @Schema(description = "The text, which a message that only calls tools need not have.")
        @Nullable String content,
    @Protobuf(5) @Schema(description = "The calls, in the order they were made.")
        @Nullable List<ToolCall> toolCalls,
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

  /** Refuses what the schema forbids, and copies each list. */
  public AssistantMessage {
    Require.present(id, "id");
    toolCalls = Require.optionalList(toolCalls, "toolCalls");
    Require.onlyUnknown(extensions, AssistantMessage.class);
  }

  /** Returns an instance with only the required fields. */
  public static AssistantMessage of(MessageId id) {
    return new AssistantMessage(id, null, null, null, null, null, null, null, JsonObject.EMPTY);
  }

  /** Returns an instance with only the required fields, from plain strings. */
  public static AssistantMessage of(String id) {
    return of(MessageId.of(id));
  }

  /** Returns a copy with the given {@code id}. */
  public AssistantMessage withId(MessageId id) {
    return with(draft -> draft.id = id);
  }

  /** Returns a copy with the given {@code id}. */
  public AssistantMessage withId(String id) {
    return withId(MessageId.of(id));
  }

  /** Returns a copy with the given {@code content}, or without one if null. */
  public AssistantMessage withContent(@Nullable String content) {
    return with(draft -> draft.content = content);
  }

  /** Returns a copy with the given {@code toolCalls}, or without one if null. */
  public AssistantMessage withToolCalls(@Nullable List<ToolCall> toolCalls) {
    return with(draft -> draft.toolCalls = toolCalls);
  }

  /** Returns a copy with the given {@code name}, or without one if null. */
  public AssistantMessage withName(@Nullable String name) {
    return with(draft -> draft.name = name);
  }

  /** Returns a copy with the given {@code encryptedValue}, or without one if null. */
  public AssistantMessage withEncryptedValue(@Nullable String encryptedValue) {
    return with(draft -> draft.encryptedValue = encryptedValue);
  }

  /** Returns a copy with the given {@code encryptedValueType}, or without one if null. */
  public AssistantMessage withEncryptedValueType(@Nullable String encryptedValueType) {
    return with(draft -> draft.encryptedValueType = encryptedValueType);
  }

  /** Returns a copy with the given {@code subagentRunId}, or without one if null. */
  public AssistantMessage withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return with(draft -> draft.subagentRunId = subagentRunId);
  }

  /** Returns a copy with the given {@code subagentRunId}. */
  public AssistantMessage withSubagentRunId(String subagentRunId) {
    return withSubagentRunId(SubagentRunId.of(subagentRunId));
  }

  /** Returns a copy with the given {@code metadata}, or without one if null. */
  public AssistantMessage withMetadata(@Nullable JsonObject metadata) {
    return with(draft -> draft.metadata = metadata);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public AssistantMessage withExtensions(JsonObject extensions) {
    return with(draft -> draft.extensions = extensions);
  }

  @Override
  public Role role() {
    return Role.ASSISTANT;
  }

  /** Returns the calls, or an empty list if the field is absent. */
  public List<ToolCall> toolCallsOrEmpty() {
    return toolCalls == null ? List.of() : toolCalls;
  }

  private AssistantMessage with(Consumer<Draft> change) {
    Draft draft = new Draft();
    change.accept(draft);
    return new AssistantMessage(
        draft.id,
        draft.content,
        draft.toolCalls,
        draft.name,
        draft.encryptedValue,
        draft.encryptedValueType,
        draft.subagentRunId,
        draft.metadata,
        draft.extensions);
  }

  /** The components of a copy, until the constructor has checked them. */
  private final class Draft {
    MessageId id = id();
    @Nullable String content = content();
    @Nullable List<ToolCall> toolCalls = toolCalls();
    @Nullable String name = name();
    @Nullable String encryptedValue = encryptedValue();
    @Nullable String encryptedValueType = encryptedValueType();
    @Nullable SubagentRunId subagentRunId = subagentRunId();
    @Nullable JsonObject metadata = metadata();
    JsonObject extensions = extensions();
  }
}
