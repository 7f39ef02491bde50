package dev.aguiwire.input;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;

/**
 * A fact that the application wants the model to have.
 *
 * @param description what the value is
 * @param value the fact itself
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(description = "A fact that the application wants the model to have.")
public record Context(
    @Protobuf(1) @Schema(description = "What the value is.") String description,
    @Protobuf(2) @Schema(description = "The fact itself.") String value,
    JsonObject extensions) {

  /** Refuses what the schema forbids. */
  public Context {
    Require.present(description, "description");
    Require.present(value, "value");
    Require.onlyUnknown(extensions, Context.class);
  }

  /** Returns an instance with only the required fields. */
  public static Context of(String description, String value) {
    return new Context(description, value, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code description}. */
  public Context withDescription(String description) {
    return new Context(description, value, extensions);
  }

  /** Returns a copy with the given {@code value}. */
  public Context withValue(String value) {
    return new Context(description, value, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public Context withExtensions(JsonObject extensions) {
    return new Context(description, value, extensions);
  }
}
