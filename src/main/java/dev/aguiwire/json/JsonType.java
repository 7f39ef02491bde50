package dev.aguiwire.json;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.json.internal.typed.Defaults;
import dev.aguiwire.json.internal.typed.TextMapping;
import dev.aguiwire.json.internal.typed.WriteBack;
import java.io.IOException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A class of your own for state or a tool's arguments, with the mapper that reads and writes it.
 * Instances come from {@link #of} and {@link #ofText}, are immutable, and are as safe to share
 * between threads as the mapper is.
 *
 * <p>The class need not know all of the JSON. Reading passes over the other members, and {@link
 * #update} keeps them, so a front end can own part of the state.
 *
 * <pre>{@code
 * JsonType<Cart> cart = JsonType.of(mapper, Cart.class).withInitial(new Cart(List.of(), 0));
 * run.updateState(cart, before -> before.plus("tea"));
 * }</pre>
 *
 * @param <T> your class
 * @since 1.1
 */
public final class JsonType<T> {
  /**
   * One direction between JSON text and a class, for {@link #ofText}.
   *
   * @param <A> what it takes
   * @param <B> what it gives
   */
  @FunctionalInterface
  public interface Conversion<A, B> {
    /** Converts a value, or throws if it cannot. */
    @Nullable B apply(A from) throws IOException;
  }

  private final TextMapping<T> mapping;
  private final Defaults defaults;

  private JsonType(TextMapping<T> mapping, Defaults defaults) {
    this.mapping = mapping;
    this.defaults = defaults;
  }

  /**
   * Returns the type that a Jackson mapper makes of a class. The mapper's settings and the class's
   * annotations apply, except that an unknown member is no error and the root is never wrapped.
   *
   * @param mapper an {@code ObjectMapper} for JSON, of Jackson 2 or 3; the parameter names neither,
   *     so that you need only one
   * @throws IllegalArgumentException if it is anything else
   */
  public static <T> JsonType<T> of(Object mapper, Class<T> type) {
    return new JsonType<>(
        TextMapping.ofJackson(requireNonNull(mapper, "mapper"), requireNonNull(type, "type")),
        Defaults.NONE);
  }

  /**
   * Returns the type that two functions read from and write as JSON text, for any other library and
   * for generic classes. The reader must pass over unknown members.
   */
  public static <T> JsonType<T> ofText(Conversion<String, T> reader, Conversion<T, String> writer) {
    return new JsonType<>(
        new TextMapping<>(
            "your type", requireNonNull(reader, "reader"), requireNonNull(writer, "writer")),
        Defaults.NONE);
  }

  /**
   * Returns this type with a value that stands for whatever the JSON lacks: all of it if that is
   * null or {@code {}}, as state is on a first turn, and otherwise each missing member, in nested
   * classes too. A list or a map that is there is taken as it is.
   *
   * @throws IllegalArgumentException if the mapper cannot write the value
   */
  public JsonType<T> withInitial(T initial) {
    return new JsonType<>(mapping, Defaults.of(requireNonNull(initial, "initial"), mapping));
  }

  /**
   * Returns the JSON as your class.
   *
   * @throws IllegalArgumentException if it does not fit; the cause is the mapper's exception
   */
  public T read(JsonValue json) {
    return mapping.read(defaults.fill(requireNonNull(json, "json")));
  }

  /**
   * Returns the JSON of a value.
   *
   * @throws IllegalArgumentException if the mapper cannot write it
   */
  public JsonValue write(T value) {
    return mapping.write(requireNonNull(value, "value"));
  }

  /**
   * Reads the JSON, and returns it with the function's changes and with what the initial value
   * filled in. Members that your class does not know stay, at any depth. In an array they follow an
   * element that is unchanged or has the same {@code id}; without ids, one that agrees in a member
   * that tells all the elements apart, such as a title, or that was changed in place.
   *
   * @param change gets a fresh value, which it may also change in place and return
   * @throws IllegalArgumentException if the JSON does not fit, or the result cannot be written
   */
  public JsonValue update(JsonValue json, UnaryOperator<T> change) {
    T value = read(json);
    JsonValue before = write(value);
    JsonValue after = write(requireNonNull(change.apply(value), "the function returned null"));
    return WriteBack.merge(json, before, after, defaults);
  }
}
