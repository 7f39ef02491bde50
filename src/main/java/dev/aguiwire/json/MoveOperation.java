package dev.aguiwire.json;

import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.OpenObject;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;

/**
 * Removes a value and adds it somewhere else.
 *
 * @param from the value to move
 * @param path where it goes
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@OpenObject
@Constant(member = "op", value = "move", protobuf = 1)
@Schema(description = "Removes a value and adds it somewhere else.")
public record MoveOperation(
    @Protobuf(3) @Schema(description = "The value to move.") JsonPointer from,
    @Protobuf(2) @Schema(description = "Where it goes.") JsonPointer path,
    JsonObject extensions)
    implements JsonPatchOperation {

  /** Refuses what the schema forbids. */
  public MoveOperation {
    Require.present(from, "from");
    Require.present(path, "path");
    Require.onlyUnknown(extensions, MoveOperation.class);
  }

  /** Returns an instance with only the required fields. */
  public static MoveOperation of(JsonPointer from, JsonPointer path) {
    return new MoveOperation(from, path, JsonObject.EMPTY);
  }

  /** Returns an instance with only the required fields, from plain strings. */
  public static MoveOperation of(String from, String path) {
    return of(JsonPointer.of(from), JsonPointer.of(path));
  }

  /** Returns a copy with the given {@code from}. */
  public MoveOperation withFrom(JsonPointer from) {
    return new MoveOperation(from, path, extensions);
  }

  /** Returns a copy with the given {@code from}. */
  public MoveOperation withFrom(String from) {
    return withFrom(JsonPointer.of(from));
  }

  /** Returns a copy with the given {@code path}. */
  public MoveOperation withPath(JsonPointer path) {
    return new MoveOperation(from, path, extensions);
  }

  /** Returns a copy with the given {@code path}. */
  public MoveOperation withPath(String path) {
    return withPath(JsonPointer.of(path));
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public MoveOperation withExtensions(JsonObject extensions) {
    return new MoveOperation(from, path, extensions);
  }

  @Override
  public String op() {
    return "move";
  }
}
