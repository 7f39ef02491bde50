package dev.aguiwire.id;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The id of one run, unique within its thread.
 *
 * @param value any string, even an empty one: the protocol reads no structure into it
 */
@JacksonBinding
@Schema(description = "The id of one run, unique within its thread.")
public record RunId(String value) implements Comparable<RunId> {

  /** Refuses null. */
  public RunId {
    Require.present(value, "runId");
  }

  /** Returns the id with the given text. */
  public static RunId of(String value) {
    return new RunId(value);
  }

  /** Returns a new id, made of a random UUID. */
  public static RunId random() {
    return new RunId(UUID.randomUUID().toString());
  }

  @Override
  public int compareTo(RunId other) {
    return value.compareTo(other.value);
  }

  // Spelt out because the generated ones are slow to link, which a short-lived process feels.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RunId that && value.equals(that.value);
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
