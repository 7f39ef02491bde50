package dev.aguiwire.id;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The id of an interrupt, unique within its run.
 *
 * @param value any string, even an empty one: the protocol reads no structure into it
 */
@JacksonBinding
@Schema(description = "The id of an interrupt, unique within its run.")
public record InterruptId(String value) implements Comparable<InterruptId> {

  /** Refuses null. */
  public InterruptId {
    Require.present(value, "interruptId");
  }

  /** Returns the id with the given text. */
  public static InterruptId of(String value) {
    return new InterruptId(value);
  }

  /** Returns a new id, made of a random UUID. */
  public static InterruptId random() {
    return new InterruptId(UUID.randomUUID().toString());
  }

  @Override
  public int compareTo(InterruptId other) {
    return value.compareTo(other.value);
  }

  // Spelt out because the generated ones are slow to link, which a short-lived process feels.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof InterruptId that && value.equals(that.value);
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
