package dev.aguiwire.id;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The id of one call of a tool.
 *
 * @param value any string, even an empty one: the protocol reads no structure into it
 */
@JacksonBinding
@Schema(description = "The id of one call of a tool.")
public record ToolCallId(String value) implements Comparable<ToolCallId> {

  /** Refuses null. */
  public ToolCallId {
    Require.present(value, "toolCallId");
  }

  /** Returns the id with the given text. */
  public static ToolCallId of(String value) {
    return new ToolCallId(value);
  }

  /** Returns a new id, made of a random UUID. */
  public static ToolCallId random() {
    return new ToolCallId(UUID.randomUUID().toString());
  }

  @Override
  public int compareTo(ToolCallId other) {
    return value.compareTo(other.value);
  }

  // Spelt out because the generated ones are slow to link, which a short-lived process feels.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ToolCallId that && value.equals(that.value);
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
