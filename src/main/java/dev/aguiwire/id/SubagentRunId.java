package dev.aguiwire.id;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The id of one invocation of a subagent.
 *
 * @param value any string, even an empty one: the protocol reads no structure into it
 */
@JacksonBinding
@Schema(description = "The id of one invocation of a subagent.")
public record SubagentRunId(String value) implements Comparable<SubagentRunId> {

  /** Refuses null. */
  public SubagentRunId {
    Require.present(value, "subagentRunId");
  }

  /** Returns the id with the given text. */
  public static SubagentRunId of(String value) {
    return new SubagentRunId(value);
  }

  /** Returns a new id, made of a random UUID. */
  public static SubagentRunId random() {
    return new SubagentRunId(UUID.randomUUID().toString());
  }

  @Override
  public int compareTo(SubagentRunId other) {
    return value.compareTo(other.value);
  }

  // Spelt out because the generated ones are slow to link, which a short-lived process feels.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SubagentRunId that && value.equals(that.value);
  }

  @Override
  public int hashCode() {
    return value.hashCode();
  }

  /** Returns the text alone. */
  @Override
  public String toString() {
    return value;
  }
}
