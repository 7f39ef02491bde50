package dev.aguiwire.json;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.internal.JsonOutput;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A JSON string. It holds any Java string, even half of a surrogate pair. */
@JacksonBinding
public final class JsonString implements JsonValue {
  private final String value;

  private JsonString(String value) {
    this.value = value;
  }

  /** Returns the JSON string with this content. */
  public static JsonString of(String value) {
    return new JsonString(Objects.requireNonNull(value, "value"));
  }

  /** Returns the content, without quotes or escapes. */
  public String value() {
    return value;
  }

  @Override
  public long textLength() {
    return value.length() + 2L;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JsonString that && value.equals(that.value);
  }

  @Override
  public int hashCode() {
    return value.hashCode();
  }

  /** Returns the string as JSON, in quotes. */
  @Override
  public String toString() {
    return new JsonOutput().string(value).toString();
  }
}
