package dev.aguiwire.message;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;

/**
 * A {@link PartSource} of a kind that this release does not know, kept so that it can be written
 * back.
 *
 * @param json the whole object, its {@code type} included
 */
@JacksonBinding
public record UnknownSource(JsonObject json) implements PartSource {

  /** Refuses an object whose {@code type} is missing, not a string, or a known one. */
  public UnknownSource {
    Require.unknownVariant(json, PartSource.class);
  }

  @Override
  public String type() {
    return Require.discriminator(json, "type");
  }
}
