package dev.aguiwire.id;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The id of a message or a reasoning span, unique within its thread.
 *
 * @param value any string, even an empty one: the protocol reads no structure into it
 */
@JacksonBinding
@Schema(description = "The id of a message or a reasoning span, unique within its thread.")
public record MessageId(String value) implements Comparable<MessageId> {

  /** Refuses null. */
  public MessageId {
    Require.present(value, "messageId");
  }

  /** Returns the id with the given text. */
  public static MessageId of(String value) {
    return new MessageId(value);
  }

  /** Returns a new id, made of a random UUID. */
  public static MessageId random() {
    return new MessageId(UUID.randomUUID().toString());
  }

  @Override
  public int compareTo(MessageId other) {
    return value.compareTo(other.value);
  }

  // Spelt out because the generated ones are slow to link, which a short-lived process feels.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MessageId that && value.equals(that.value);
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
