package dev.aguiwire.json;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.internal.JsonOutput;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A JSON array.
 *
 * <p>It is immutable. Reading, replacing, inserting or removing one element takes logarithmic time,
 * and the result shares the other elements with the original.
 */
@JacksonBinding
public final class JsonArray implements JsonValue {
  /** The array with no elements. */
  public static final JsonArray EMPTY = new JsonArray(Rope.of(new Object[0]));

  private final Rope<JsonValue> rope;

  private JsonArray(Rope<JsonValue> rope) {
    this.rope = rope;
  }

  /** Returns an array of these elements, none of which may be a Java null. */
  public static JsonArray of(List<? extends JsonValue> elements) {
    return copyOf(elements.toArray());
  }

  /** Returns an array of these elements, none of which may be a Java null. */
  public static JsonArray of(JsonValue... elements) {
    return copyOf(elements);
  }

  private static JsonArray copyOf(Object[] elements) {
    Object[] copy = Arrays.copyOf(elements, elements.length, Object[].class);
    for (Object element : copy) {
      Objects.requireNonNull(element, "an element is null; JSON's null is JsonNull.INSTANCE");
    }
    return copy.length == 0 ? EMPTY : new JsonArray(Rope.of(copy));
  }

  /**
   * Returns the element at an index.
   *
   * @throws IndexOutOfBoundsException if there is none
   */
  public JsonValue get(int index) {
    return rope.get(Objects.checkIndex(index, size()));
  }

  /** Returns the number of elements. */
  public int size() {
    return rope.size;
  }

  /** Returns whether there are no elements. */
  public boolean isEmpty() {
    return size() == 0;
  }

  /** Returns a copy in which the element at an existing index is replaced. */
  public JsonArray with(int index, JsonValue element) {
    Objects.requireNonNull(element, "element");
    return new JsonArray(rope.set(Objects.checkIndex(index, size()), element));
  }

  /** Returns a copy with one more element at the end. */
  public JsonArray append(JsonValue element) {
    return insert(size(), element);
  }

  /** Returns a copy with one more element at an index from 0 to the size. */
  public JsonArray insert(int index, JsonValue element) {
    Objects.requireNonNull(element, "element");
    return new JsonArray(rope.insert(Objects.checkIndex(index, size() + 1), element));
  }

  /** Returns a copy without the element at an existing index. */
  public JsonArray without(int index) {
    return new JsonArray(rope.remove(Objects.checkIndex(index, size())));
  }

  /** Returns an unmodifiable view of the elements. */
  public List<JsonValue> elements() {
    return new AbstractList<>() {
      @Override
      public JsonValue get(int index) {
        return JsonArray.this.get(index);
      }

      @Override
      public int size() {
        return rope.size;
      }

      @Override
      public Iterator<JsonValue> iterator() {
        return rope.iterator();
      }
    };
  }

  /** Returns the stretches in which another array can differ from this one. */
  List<Unshared.Stretch<JsonValue>> unsharedWith(JsonArray other) {
    return Unshared.between(rope, other.rope);
  }

  @Override
  public int depth() {
    return rope.depth + 1;
  }

  @Override
  public long textLength() {
    return Rope.sum(rope.textLength, Math.max(2, size() + 1L));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JsonArray that && Equality.equal(this, that);
  }

  @Override
  public int hashCode() {
    return Equality.hash(this);
  }

  /** Returns the array as compact JSON. */
  @Override
  public String toString() {
    return new JsonOutput().value(this).toString();
  }
}
