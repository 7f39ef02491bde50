package dev.aguiwire.id;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The name of a step. A step is told from others by its name and its owner together.
 *
 * @param value any string, even an empty one: the protocol reads no structure into it
 */
@JacksonBinding
@Schema(
    description =
        "The name of a step. A step is told from others by its name and its owner " + "together.")
public record StepName(String value) implements Comparable<StepName> {

  /** Refuses null. */
  public StepName {
    Require.present(value, "stepName");
  }

  /** Returns the name with the given text. */
  public static StepName of(String value) {
    return new StepName(value);
  }

  @Override
  public int compareTo(StepName other) {
    return value.compareTo(other.value);
  }

  // Spelt out because the generated ones are slow to link, which a short-lived process feels.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StepName that && value.equals(that.value);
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
