package dev.aguiwire.json;

import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.OpenObject;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;

/**
 * Removes a value, which has to exist.
 *
 * @param path the value to remove
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@OpenObject
@Constant(member = "op", value = "remove", protobuf = 1)
@Schema(description = "Removes a value, which has to exist.")
public record RemoveOperation(
    @Protobuf(2) @Schema(description = "The value to remove.") JsonPointer path,
    JsonObject extensions)
    implements JsonPatchOperation {

  /** Refuses what the schema forbids. */
  public RemoveOperation {
    Require.present(path, "path");
    Require.onlyUnknown(extensions, RemoveOperation.class);
  }

  /** Returns an instance with only the required fields. */
  public static RemoveOperation of(JsonPointer path) {
    return new RemoveOperation(path, JsonObject.EMPTY);
  }

  /** Returns an instance with only the required fields, from plain strings. */
  public static RemoveOperation of(String path) {
    return of(JsonPointer.of(path));
  }

  /** Returns a copy with the given {@code path}. */
  public RemoveOperation withPath(JsonPointer path) {
    return new RemoveOperation(path, extensions);
  }

  /** Returns a copy with the given {@code path}. */
  public RemoveOperation withPath(String path) {
    return withPath(JsonPointer.of(path));
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public RemoveOperation withExtensions(JsonObject extensions) {
    return new RemoveOperation(path, extensions);
  }

  @Override
  public String op() {
    return "remove";
  }
}
