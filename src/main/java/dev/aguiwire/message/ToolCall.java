package dev.aguiwire.message;

import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.internal.declare.Since;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonType;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One call of a tool, held by an assistant message.
 *
 * @param id the id of the call
 * @param function the tool and its arguments
 * @param encryptedValue an opaque value from the producer, to be stored and sent back unchanged;
 *     null if absent
 * @param encryptedValueType what kind of value {@code encryptedValue} is, in the producer's own
 *     terms; null if absent
 * @param metadata free data for the application; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Constant(member = "type", value = "function", position = 1, protobuf = 2)
@Schema(description = "One call of a tool, held by an assistant message.")
public record ToolCall(
    @Protobuf(1) @Schema(description = "The id of the call.") ToolCallId id,
    @Protobuf(3) @Schema(description = "The tool and its arguments.") FunctionCall function,
    @Protobuf(5)
        @Schema(
            description =
                "An opaque value from the producer, to be stored and sent back unchanged.")
        @Nullable String encryptedValue,
    @Protobuf(6)
        @Since("1.1")
        @Schema(
            description = "What kind of value `encryptedValue` is, in the producer's own terms.")
        @Nullable String encryptedValueType,
    @Protobuf(4) @Schema(description = "Free data for the application.")
        @Nullable JsonObject metadata,
    JsonObject extensions) {

  /** Refuses what the schema forbids. */
  public ToolCall {
    Require.present(id, "id");
    Require.present(function, "function");
    Require.onlyUnknown(extensions, ToolCall.class);
  }

  /** Returns an instance with only the required fields. */
  public static ToolCall of(ToolCallId id, FunctionCall function) {
    return new ToolCall(id, function, null, null, null, JsonObject.EMPTY);
  }

  /** Returns an instance with only the required fields, from plain strings. */
  public static ToolCall of(String id, FunctionCall function) {
    return of(ToolCallId.of(id), function);
  }

  /** Returns a copy with the given {@code id}. */
  public ToolCall withId(ToolCallId id) {
    return new ToolCall(id, function, encryptedValue, encryptedValueType, metadata, extensions);
  }

  /** Returns a copy with the given {@code id}. */
  public ToolCall withId(String id) {
    return withId(ToolCallId.of(id));
  }

  /** Returns a copy with the given {@code function}. */
  public ToolCall withFunction(FunctionCall function) {
    return new ToolCall(id, function, encryptedValue, encryptedValueType, metadata, extensions);
  }

  /** Returns a copy with the given {@code encryptedValue}, or without one if null. */
  public ToolCall withEncryptedValue(@Nullable String encryptedValue) {
    return new ToolCall(id, function, encryptedValue, encryptedValueType, metadata, extensions);
  }

  /** Returns a copy with the given {@code encryptedValueType}, or without one if null. */
  public ToolCall withEncryptedValueType(@Nullable String encryptedValueType) {
    return new ToolCall(id, function, encryptedValue, encryptedValueType, metadata, extensions);
  }

  /** Returns a copy with the given {@code metadata}, or without one if null. */
  public ToolCall withMetadata(@Nullable JsonObject metadata) {
    return new ToolCall(id, function, encryptedValue, encryptedValueType, metadata, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public ToolCall withExtensions(JsonObject extensions) {
    return new ToolCall(id, function, encryptedValue, encryptedValueType, metadata, extensions);
  }

  /**
   * Returns the arguments as a class of your own. Blank arguments count as {@code {}}.
   *
   * @throws IllegalArgumentException if they are not JSON, or do not fit the type
   * @since 1.1
   */
  public <T> T argumentsAs(JsonType<T> type) {
    String text = function.arguments();
    return type.read(text.isBlank() ? JsonObject.EMPTY : JsonValue.parse(text));
  }
}
