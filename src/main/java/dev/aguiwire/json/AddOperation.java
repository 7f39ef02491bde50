package dev.aguiwire.json;

import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.OpenObject;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;

/**
 * Sets an object member, or inserts an array element.
 *
 * @param path where the value goes; {@code -} as the last step means the end of an array
 * @param value the value to add, which may be JSON null
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@OpenObject
@Constant(member = "op", value = "add", protobuf = 1)
@Schema(description = "Sets an object member, or inserts an array element.")
public record AddOperation(
    @Protobuf(2)
        @Schema(
            description = "Where the value goes; `-` as the last step means the end of an array.")
        JsonPointer path,
    @Protobuf(4) @Schema(description = "The value to add, which may be JSON null.") JsonValue value,
    JsonObject extensions)
    implements JsonPatchOperation {

  /** Refuses what the schema forbids. */
  public AddOperation {
    Require.present(path, "path");
    Require.present(value, "value");
    Require.onlyUnknown(extensions, AddOperation.class);
  }

  /** Returns an instance with only the required fields. */
  public static AddOperation of(JsonPointer path, JsonValue value) {
    return new AddOperation(path, value, JsonObject.EMPTY);
  }

  /** Returns an instance with only the required fields, from plain strings. */
  public static AddOperation of(String path, JsonValue value) {
    return of(JsonPointer.of(path), value);
  }

  /** Returns a copy with the given {@code path}. */
  public AddOperation withPath(JsonPointer path) {
    return new AddOperation(path, value, extensions);
  }

  /** Returns a copy with the given {@code path}. */
  public AddOperation withPath(String path) {
    return withPath(JsonPointer.of(path));
  }

  /** Returns a copy with the given {@code value}. */
  public AddOperation withValue(JsonValue value) {
    return new AddOperation(path, value, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public AddOperation withExtensions(JsonObject extensions) {
    return new AddOperation(path, value, extensions);
  }

  @Override
  public String op() {
    return "add";
  }
}
