package dev.aguiwire.message;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;

/**
 * The name of a called tool, and its arguments.
 *
 * @param name the name of the tool
 * @param arguments the arguments as text: usually JSON, but never validated by the protocol
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(description = "The name of a called tool, and its arguments.")
public record FunctionCall(
    @Protobuf(1) @Schema(description = "The name of the tool.") String name,
    @Protobuf(2)
        @Schema(
            description =
                "The arguments as text: usually JSON, but never validated by the protocol.")
        String arguments,
    JsonObject extensions) {

  /** Refuses what the schema forbids. */
  public FunctionCall {
    Require.present(name, "name");
    Require.present(arguments, "arguments");
    Require.onlyUnknown(extensions, FunctionCall.class);
  }

  /** Returns an instance with only the required fields. */
  public static FunctionCall of(String name, String arguments) {
    return new FunctionCall(name, arguments, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code name}. */
  public FunctionCall withName(String name) {
    return new FunctionCall(name, arguments, extensions);
  }

  /** Returns a copy with the given {@code arguments}. */
  public FunctionCall withArguments(String arguments) {
    return new FunctionCall(name, arguments, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public FunctionCall withExtensions(JsonObject extensions) {
    return new FunctionCall(name, arguments, extensions);
  }
}
