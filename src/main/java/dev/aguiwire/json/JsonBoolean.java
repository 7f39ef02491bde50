package dev.aguiwire.json;

import dev.aguiwire.internal.declare.JacksonBinding;
import org.jspecify.annotations.Nullable;

/** The JSON value {@code true} or {@code false}. */
@JacksonBinding
public final class JsonBoolean implements JsonValue {
  /** The value {@code true}. */
  public static final JsonBoolean TRUE = new JsonBoolean(true);

  /** The value {@code false}. */
  public static final JsonBoolean FALSE = new JsonBoolean(false);

  private final boolean value;

  private JsonBoolean(boolean value) {
    this.value = value;
  }

  /** Returns {@link #TRUE} or {@link #FALSE}. */
  public static JsonBoolean of(boolean value) {
    return value ? TRUE : FALSE;
  }

  /** Returns the value as a Java boolean. */
  public boolean value() {
    return value;
  }

  @Override
  public long textLength() {
    return value ? 4 : 5;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this;
  }

  @Override
  public int hashCode() {
    return Boolean.hashCode(value);
  }

  @Override
  public String toString() {
    return Boolean.toString(value);
  }
}
