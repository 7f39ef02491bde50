package dev.aguiwire.input;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A tool that a model may call.
 *
 * @param name the name that calls use
 * @param description what the tool does, for the model to read
 * @param parameters the JSON Schema of its arguments; null if absent
 * @param metadata free data for the application; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(description = "A tool that a model may call.")
public record Tool(
    @Protobuf(1) @Schema(description = "The name that calls use.") String name,
    @Protobuf(2) @Schema(description = "What the tool does, for the model to read.")
        String description,
    @Protobuf(3) @Schema(description = "The JSON Schema of its arguments.")
        @Nullable JsonValue parameters,
    @Protobuf(4) @Schema(description = "Free data for the application.")
        @Nullable JsonObject metadata,
    JsonObject extensions) {

  /** Refuses what the schema forbids. */
  public Tool {
    Require.present(name, "name");
    Require.present(description, "description");
    Require.notJsonNull(parameters, "parameters");
    Require.onlyUnknown(extensions, Tool.class);
  }

  /** Returns an instance with only the required fields. */
  public static Tool of(String name, String description) {
    return new Tool(name, description, null, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code name}. */
  public Tool withName(String name) {
    return new Tool(name, description, parameters, metadata, extensions);
  }

  /** Returns a copy with the given {@code description}. */
  public Tool withDescription(String description) {
    return new Tool(name, description, parameters, metadata, extensions);
  }

  /** Returns a copy with the given {@code parameters}, or without one if null. */
  public Tool withParameters(@Nullable JsonValue parameters) {
    return new Tool(name, description, parameters, metadata, extensions);
  }

  /** Returns a copy with the given {@code metadata}, or without one if null. */
  public Tool withMetadata(@Nullable JsonObject metadata) {
    return new Tool(name, description, parameters, metadata, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public Tool withExtensions(JsonObject extensions) {
    return new Tool(name, description, parameters, metadata, extensions);
  }
}
