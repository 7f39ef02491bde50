package dev.aguiwire.json;

import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.OpenObject;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;

/**
 * Adds a copy of a value somewhere else.
 *
 * @param from the value to copy
 * @param path where the copy goes
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@OpenObject
@Constant(member = "op", value = "copy", protobuf = 1)
@Schema(description = "Adds a copy of a value somewhere else.")
public record CopyOperation(
    @Protobuf(3) @Schema(description = "The value to copy.") JsonPointer from,
    @Protobuf(2) @Schema(description = "Where the copy goes.") JsonPointer path,
    JsonObject extensions)
    implements JsonPatchOperation {

  /** Refuses what the schema forbids. */
  public CopyOperation {
    Require.present(from, "from");
    Require.present(path, "path");
    Require.onlyUnknown(extensions, CopyOperation.class);
  }

  /** Returns an instance with only the required fields. */
  public static CopyOperation of(JsonPointer from, JsonPointer path) {
    return new CopyOperation(from, path, JsonObject.EMPTY);
  }

  /** Returns an instance with only the required fields, from plain strings. */
  public static CopyOperation of(String from, String path) {
    return of(JsonPointer.of(from), JsonPointer.of(path));
  }

  /** Returns a copy with the given {@code from}. */
  public CopyOperation withFrom(JsonPointer from) {
    return new CopyOperation(from, path, extensions);
  }

  /** Returns a copy with the given {@code from}. */
  public CopyOperation withFrom(String from) {
    return withFrom(JsonPointer.of(from));
  }

  /** Returns a copy with the given {@code path}. */
  public CopyOperation withPath(JsonPointer path) {
    return new CopyOperation(from, path, extensions);
  }

  /** Returns a copy with the given {@code path}. */
  public CopyOperation withPath(String path) {
    return withPath(JsonPointer.of(path));
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public CopyOperation withExtensions(JsonObject extensions) {
    return new CopyOperation(from, path, extensions);
  }

  @Override
  public String op() {
    return "copy";
  }
}
