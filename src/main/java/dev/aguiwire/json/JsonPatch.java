package dev.aguiwire.json;

import dev.aguiwire.internal.jackson.JacksonBinding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list of changes to a JSON value, as RFC 6902 defines it. Instances are immutable. */
@JacksonBinding
public final class JsonPatch {
  private final List<JsonPatchOperation> operations;

  private JsonPatch(List<JsonPatchOperation> operations) {
    this.operations = operations;
  }

  /** Returns a patch of the given operations. */
  public static JsonPatch of(List<? extends JsonPatchOperation> operations) {
    return new JsonPatch(List.copyOf(operations));
  }

  /** Returns a patch of the given operations. */
  public static JsonPatch of(JsonPatchOperation... operations) {
    return new JsonPatch(List.of(operations));
  }

  /** Returns the operations, in order. */
  public List<JsonPatchOperation> operations() {
    return operations;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JsonPatch that && operations.equals(that.operations);
  }

  @Override
  public int hashCode() {
    return operations.hashCode();
  }
}
