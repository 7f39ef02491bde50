package dev.aguiwire.event;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;

/**
 * A {@link RunFinishedOutcome} of a kind that this release does not know, kept so that it can be
 * written back.
 *
 * @param json the whole object, its {@code type} included
 */
@JacksonBinding
public record UnknownRunOutcome(JsonObject json) implements RunFinishedOutcome {

  /** Refuses an object whose {@code type} is missing, not a string, or a known one. */
  public UnknownRunOutcome {
    Require.unknownVariant(json, RunFinishedOutcome.class);
  }

  @Override
  public String type() {
    return Require.discriminator(json, "type");
  }
}
