package dev.aguiwire.json;

import dev.aguiwire.internal.declare.JacksonBinding;
import org.jspecify.annotations.Nullable;

/** The JSON value {@code null}, which is data, unlike a Java null, which means absent. */
@JacksonBinding
public final class JsonNull implements JsonValue {
  /** The only instance. */
  public static final JsonNull INSTANCE = new JsonNull();

  private JsonNull() {}

  @Override
  public long textLength() {
    return 4;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this;
  }

  @Override
  public int hashCode() {
    return 1249;
  }

  @Override
  public String toString() {
    return "null";
  }
}
