package dev.aguiwire.event;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;

/**
 * A {@link SubagentFinishedOutcome} of a kind that this release does not know, kept so that it can
 * be written back.
 *
 * @param json the whole object, its {@code type} included
 */
@JacksonBinding
public record UnknownSubagentOutcome(JsonObject json) implements SubagentFinishedOutcome {

  /** Refuses an object whose {@code type} is missing, not a string, or a known one. */
  public UnknownSubagentOutcome {
    Require.unknownVariant(json, SubagentFinishedOutcome.class);
  }

  @Override
  public String type() {
    return Require.discriminator(json, "type");
  }
}
