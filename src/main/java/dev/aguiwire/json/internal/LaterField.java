package dev.aguiwire.json.internal;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.internal.declare.Declared;
import dev.aguiwire.internal.declare.Discriminator;
import dev.aguiwire.internal.declare.Reflection;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonPatchOperation;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The storage of a field that the protocol added after its record was released: a member of the
 * record's extensions, where the release before kept it as unknown. The record's accessor declares
 * the field; see "Add a field to a released record" in docs/design.md.
 *
 * @param <T> what the accessor returns
 */
public final class LaterField<T> {
  private final String name;
  private final Type type;

  private LaterField(Method accessor) {
    this.name = accessor.getName();
    this.type = accessor.getGenericReturnType();
  }

  /** Returns the storage for the accessor of that name, which must be marked {@code @Since}. */
  public static <T> LaterField<T> of(Class<? extends Record> owner, String name) {
    for (Method accessor : Declared.laterAccessors(owner)) {
      if (accessor.getName().equals(name)) {
        return new LaterField<>(accessor);
      }
    }
    throw new IllegalArgumentException(owner.getSimpleName() + " has no later field " + name);
  }

  /**
   * Returns the value, or null if it is absent or of another type. A program may have put anything
   * under this name while it was unknown, and that stays in the extensions as it is.
   */
  @SuppressWarnings("unchecked") // The value is made for the accessor's return type.
  public @Nullable T in(JsonObject extensions) {
    JsonValue json = extensions.get(name);
    try {
      return json == null || json instanceof JsonNull ? null : (T) read(json, type);
    } catch (IllegalArgumentException misfit) {
      return null;
    }
  }

  /** Returns the extensions with this value, or without the field if it is null. */
  public JsonObject with(JsonObject extensions, @Nullable T value) {
    if (value == null) {
      return extensions.without(name);
    }
    JsonValue json = RecordJson.of(value);
    Require.notJsonNull(json, name);
    return extensions.with(name, json);
  }

  /** The inverse of {@link RecordJson#of}. It only tells whether JSON fits; the binder says why. */
  private static Object read(JsonValue json, Type type) {
    if (type instanceof ParameterizedType list) {
      return elements(json, list.getActualTypeArguments()[0]);
    }
    Class<?> java = (Class<?>) type;
    if (JsonValue.class.isAssignableFrom(java)) {
      return as(json, java);
    } else if (java == String.class) {
      return as(json, JsonString.class).value();
    } else if (java == Long.class) {
      return as(Require.safeIntegerOrNull(json), Long.class);
    } else if (java == Boolean.class) {
      return as(json, JsonBoolean.class).value();
    } else if (java == JsonPatch.class) {
      return JsonPatch.of(
          elements(json, JsonPatchOperation.class).toArray(new JsonPatchOperation[0]));
    } else if (java.isAnnotationPresent(Discriminator.class)) {
      return variant(as(json, JsonObject.class), java);
    } else if (java.isRecord() && !Declared.members(java).isEmpty()) {
      return record(as(json, JsonObject.class), java);
    }
    // An id, a pointer, a vocabulary or content, each of which has a factory for what it wraps.
    boolean isParts = json instanceof JsonArray && java.isSealed();
    Method factory = Reflection.method(java, "of", isParts ? List.class : String.class);
    return requireNonNull(
        Reflection.call(factory, null, read(json, factory.getGenericParameterTypes()[0])));
  }

  private static List<Object> elements(JsonValue json, Type element) {
    Type bound = element instanceof WildcardType any ? any.getUpperBounds()[0] : element;
    return as(json, JsonArray.class).elements().stream().map(item -> read(item, bound)).toList();
  }

  private static Object variant(JsonObject json, Class<?> union) {
    Discriminator tag = union.getAnnotation(Discriminator.class);
    Class<?> known = Declared.variants(union).get(Require.discriminator(json, tag.member()));
    return known != null
        ? record(json, known)
        : Reflection.create(Reflection.constructor(tag.unknown(), JsonObject.class), json);
  }

  private static Object record(JsonObject json, Class<?> type) {
    RecordComponent[] components = type.getRecordComponents();
    @Nullable Object[] values = new Object[components.length];
    JsonObject rest = json;
    for (Declared.Member member : Declared.members(type)) {
      JsonValue value = json.get(member.name());
      rest = rest.without(member.name());
      RecordComponent component = member.component();
      if (component == null) {
        require(JsonString.of(requireNonNull(member.constant()).value()).equals(value));
      } else if (value != null) {
        values[member.index()] = read(value, component.getGenericType());
      } else {
        require(component.getAnnotatedType().isAnnotationPresent(Nullable.class));
      }
    }
    values[values.length - 1] = rest;
    var parameters =
        Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
    return Reflection.create(Reflection.constructor(type, parameters), values);
  }

  private static <V> V as(@Nullable Object value, Class<V> type) {
    require(type.isInstance(value));
    return type.cast(requireNonNull(value));
  }

  private static void require(boolean fits) {
    if (!fits) {
      throw new IllegalArgumentException("the JSON does not fit the field");
    }
  }
}
