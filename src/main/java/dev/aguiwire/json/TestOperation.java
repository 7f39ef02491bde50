package dev.aguiwire.json;

import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.OpenObject;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;

/**
 * Fails the whole patch unless a value equals the given one.
 *
 * @param path the value to compare
 * @param value what it has to equal
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@OpenObject
@Constant(member = "op", value = "test", protobuf = 1)
@Schema(description = "Fails the whole patch unless a value equals the given one.")
public record TestOperation(
    @Protobuf(2) @Schema(description = "The value to compare.") JsonPointer path,
    @Protobuf(4) @Schema(description = "What it has to equal.") JsonValue value,
    JsonObject extensions)
    implements JsonPatchOperation {

  /** Refuses what the schema forbids. */
  public TestOperation {
    Require.present(path, "path");
    Require.present(value, "value");
    Require.onlyUnknown(extensions, TestOperation.class);
  }

  /** Returns an instance with only the required fields. */
  public static TestOperation of(JsonPointer path, JsonValue value) {
    return new TestOperation(path, value, JsonObject.EMPTY);
  }

  /** Returns an instance with only the required fields, from plain strings. */
  public static TestOperation of(String path, JsonValue value) {
    return of(JsonPointer.of(path), value);
  }

  /** Returns a copy with the given {@code path}. */
  public TestOperation withPath(JsonPointer path) {
    return new TestOperation(path, value, extensions);
  }

  /** Returns a copy with the given {@code path}. */
  public TestOperation withPath(String path) {
    return withPath(JsonPointer.of(path));
  }

  /** Returns a copy with the given {@code value}. */
  public TestOperation withValue(JsonValue value) {
    return new TestOperation(path, value, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public TestOperation withExtensions(JsonObject extensions) {
    return new TestOperation(path, value, extensions);
  }

  @Override
  public String op() {
    return "test";
  }
}
