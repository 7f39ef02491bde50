package dev.aguiwire.json;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.internal.Require;

/**
 * A {@link JsonPatchOperation} of a kind that this release does not know, kept so that it can be
 * written back.
 *
 * @param json the whole object, its {@code op} included
 */
@JacksonBinding
public record UnknownOperation(JsonObject json) implements JsonPatchOperation {

  /** Refuses an object whose {@code op} is missing, not a string, or a known one. */
  public UnknownOperation {
    Require.unknownVariant(json, JsonPatchOperation.class);
  }

  @Override
  public String op() {
    return Require.discriminator(json, "op");
  }
}
