package dev.aguiwire.event;

import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.internal.declare.Since;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Attaches an opaque value to a message or a tool call, for the consumer to send back.
 *
 * @param subtype whether the target is a message or a tool call
 * @param entityId the id of the target
 * @param encryptedValue an opaque value from the producer, to be stored and sent back unchanged
 * @param encryptedValueType what kind of value {@code encryptedValue} is, in the producer's own
 *     terms; null if absent
 * @param subagentRunId the subagent that sent this, where that is not the parent agent; null if
 *     absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "REASONING_ENCRYPTED_VALUE")
@Schema(
    description =
        "Attaches an opaque value to a message or a tool call, for the consumer to send" + " back.")
public record ReasoningEncryptedValueEvent(
    @Protobuf(3) @Schema(description = "Whether the target is a message or a tool call.")
        ReasoningEncryptedValueSubtype subtype,
    @Protobuf(4) @Schema(description = "The id of the target.") String entityId,
    @Protobuf(5)
        @Schema(
            description =
                "An opaque value from the producer, to be stored and sent back unchanged.")
        String encryptedValue,
    @Protobuf(6)
        @Since("1.1")
        @Schema(
            description = "What kind of value `encryptedValue` is, in the producer's own terms.")
        @Nullable String encryptedValueType,
    @Protobuf(2) @Schema(description = EventBase.SENDER) @Nullable SubagentRunId subagentRunId,
    EventBase base)
    implements AttributableEvent<ReasoningEncryptedValueEvent> {

  /** Refuses what the schema forbids. */
  public ReasoningEncryptedValueEvent {
    Require.present(subtype, "subtype");
    Require.present(entityId, "entityId");
    Require.present(encryptedValue, "encryptedValue");
    EventBase.requireFits(base, ReasoningEncryptedValueEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static ReasoningEncryptedValueEvent of(
      ReasoningEncryptedValueSubtype subtype, String entityId, String encryptedValue) {
    return new ReasoningEncryptedValueEvent(
        subtype, entityId, encryptedValue, null, null, EventBase.EMPTY);
  }

  /** Returns a copy with the given {@code subtype}. */
  public ReasoningEncryptedValueEvent withSubtype(ReasoningEncryptedValueSubtype subtype) {
    return new ReasoningEncryptedValueEvent(
        subtype, entityId, encryptedValue, encryptedValueType, subagentRunId, base);
  }

  /** Returns a copy with the given {@code entityId}. */
  public ReasoningEncryptedValueEvent withEntityId(String entityId) {
    return new ReasoningEncryptedValueEvent(
        subtype, entityId, encryptedValue, encryptedValueType, subagentRunId, base);
  }

  /** Returns a copy with the given {@code encryptedValue}. */
  public ReasoningEncryptedValueEvent withEncryptedValue(String encryptedValue) {
    return new ReasoningEncryptedValueEvent(
        subtype, entityId, encryptedValue, encryptedValueType, subagentRunId, base);
  }

  /** Returns a copy with the given {@code encryptedValueType}, or without one if null. */
  public ReasoningEncryptedValueEvent withEncryptedValueType(@Nullable String encryptedValueType) {
    return new ReasoningEncryptedValueEvent(
        subtype, entityId, encryptedValue, encryptedValueType, subagentRunId, base);
  }

  @Override
  public ReasoningEncryptedValueEvent withSubagentRunId(@Nullable SubagentRunId subagentRunId) {
    return new ReasoningEncryptedValueEvent(
        subtype, entityId, encryptedValue, encryptedValueType, subagentRunId, base);
  }

  @Override
  public ReasoningEncryptedValueEvent withBase(EventBase base) {
    return new ReasoningEncryptedValueEvent(
        subtype, entityId, encryptedValue, encryptedValueType, subagentRunId, base);
  }

  @Override
  public EventType type() {
    return EventType.REASONING_ENCRYPTED_VALUE;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitReasoningEncryptedValue(this);
  }
}
