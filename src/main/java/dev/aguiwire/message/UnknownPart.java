package dev.aguiwire.message;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;

/**
 * A {@link ContentPart} of a kind that this release does not know, kept so that it can be written
 * back.
 *
 * @param json the whole object, its {@code type} included
 */
@JacksonBinding
public record UnknownPart(JsonObject json) implements ContentPart {

  /** Refuses an object whose {@code type} is missing, not a string, or a known one. */
  public UnknownPart {
    Require.unknownVariant(json, ContentPart.class);
  }

  @Override
  public String type() {
    return Require.discriminator(json, "type");
  }
}
