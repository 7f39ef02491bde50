package dev.aguiwire.json;

import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.OpenObject;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;

/**
 * Puts a new value in place of one that exists.
 *
 * @param path the value to replace
 * @param value the new value, which may be JSON null
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@OpenObject
@Constant(member = "op", value = "replace", protobuf = 1)
@Schema(description = "Puts a new value in place of one that exists.")
public record ReplaceOperation(
    @Protobuf(2) @Schema(description = "The value to replace.") JsonPointer path,
    @Protobuf(4) @Schema(description = "The new value, which may be JSON null.") JsonValue value,
    JsonObject extensions)
    implements JsonPatchOperation {

  /** Refuses what the schema forbids. */
  public ReplaceOperation {
    Require.present(path, "path");
    Require.present(value, "value");
    Require.onlyUnknown(extensions, ReplaceOperation.class);
  }

  /** Returns an instance with only the required fields. */
  public static ReplaceOperation of(JsonPointer path, JsonValue value) {
    return new ReplaceOperation(path, value, JsonObject.EMPTY);
  }

  /** Returns an instance with only the required fields, from plain strings. */
  public static ReplaceOperation of(String path, JsonValue value) {
    return of(JsonPointer.of(path), value);
  }

  /** Returns a copy with the given {@code path}. */
  public ReplaceOperation withPath(JsonPointer path) {
    return new ReplaceOperation(path, value, extensions);
  }

  /** Returns a copy with the given {@code path}. */
  public ReplaceOperation withPath(String path) {
    return withPath(JsonPointer.of(path));
  }

  /** Returns a copy with the given {@code value}. */
  public ReplaceOperation withValue(JsonValue value) {
    return new ReplaceOperation(path, value, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public ReplaceOperation withExtensions(JsonObject extensions) {
    return new ReplaceOperation(path, value, extensions);
  }

  @Override
  public String op() {
    return "replace";
  }
}
