package dev.aguiwire.json;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.internal.RecordJson;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A list of changes to a JSON document, as RFC 6902 defines it.
 *
 * <p>Instances come from {@link #of(List)} and {@link #diff}. A patch applies as a whole or not at
 * all, and its cost depends on its own size and only logarithmically on that of the document.
 * Patches are immutable and safe to share.
 */
@JacksonBinding
public final class JsonPatch {
  private final List<JsonPatchOperation> operations;

  private JsonPatch(List<JsonPatchOperation> operations) {
    this.operations = operations;
  }

  /** Returns the patch of these operations, in this order. */
  public static JsonPatch of(List<? extends JsonPatchOperation> operations) {
    return new JsonPatch(List.copyOf(operations));
  }

  /** Returns the patch of these operations, in this order. */
  public static JsonPatch of(JsonPatchOperation... operations) {
    return new JsonPatch(List.of(operations));
  }

  /**
   * Returns a small patch that turns one value into another, and an empty one if they are equal.
   * Which operations it holds may differ between releases.
   */
  public static JsonPatch diff(JsonValue from, JsonValue to) {
    return of(Diff.between(from, to));
  }

  /** Returns the operations as an unmodifiable list. */
  public List<JsonPatchOperation> operations() {
    return operations;
  }

  /** Returns whether there are no operations. */
  public boolean isEmpty() {
    return operations.isEmpty();
  }

  /**
   * Returns the patched document, which shares with the original all that was left alone. Removing
   * the whole document leaves JSON's null.
   *
   * @throws JsonPatchException if an operation cannot be applied, or is of an unknown kind
   */
  public JsonValue apply(JsonValue document) {
    return apply(document, step -> {});
  }

  /**
   * Returns the patched document, and shows a guard the document after each operation. A {@code
   * copy} can double a document, so for a patch from a stranger the guard should throw once {@link
   * JsonValue#textLength()} or {@link JsonValue#depth()} is more than you want to handle.
   *
   * @throws JsonPatchException if an operation cannot be applied, or is of an unknown kind
   */
  public JsonValue apply(JsonValue document, Consumer<? super JsonValue> guard) {
    JsonValue current = document;
    for (int i = 0; i < operations.size(); i++) {
      current = new PatchStep(i, operations.get(i)).applyTo(current);
      guard.accept(current);
    }
    return current;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JsonPatch that && operations.equals(that.operations);
  }

  @Override
  public int hashCode() {
    return operations.hashCode();
  }

  /** Returns the patch as compact JSON. */
  @Override
  public String toString() {
    return RecordJson.of(this).toString();
  }
}
