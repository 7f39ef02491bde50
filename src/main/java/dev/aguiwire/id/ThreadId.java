package dev.aguiwire.id;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The id of a conversation, shared by all its runs.
 *
 * @param value any string, even an empty one: the protocol reads no structure into it
 */
@JacksonBinding
@Schema(description = "The id of a conversation, shared by all its runs.")
public record ThreadId(String value) implements Comparable<ThreadId> {

  /** Refuses null. */
  public ThreadId {
    Require.present(value, "threadId");
  }

  /** Returns the id with the given text. */
  public static ThreadId of(String value) {
    return new ThreadId(value);
  }

  /** Returns a new id, made of a random UUID. */
  public static ThreadId random() {
    return new ThreadId(UUID.randomUUID().toString());
  }

  @Override
  public int compareTo(ThreadId other) {
    return value.compareTo(other.value);
  }

  // Spelt out because the generated ones are slow to link, which a short-lived process feels.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ThreadId that && value.equals(that.value);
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
