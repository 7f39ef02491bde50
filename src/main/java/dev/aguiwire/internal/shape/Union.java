package dev.aguiwire.internal.shape;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.Discriminator;
import dev.aguiwire.json.JsonObject;
import io.swagger.v3.oas.annotations.media.Schema;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The description of a sealed family of records that one member tells apart. */
public final class Union {
  private static final ClassValue<Union> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Union computeValue(Class<?> type) {
          return new Union(type);
        }
      };

  private final Class<?> type;
  private final String discriminator;
  private final Constructor<?> unknownConstructor;
  private final Method unknownJson;
  private final Map<String, Class<?>> byTag = new LinkedHashMap<>();

  private Union(Class<?> type) {
    this.type = type;
    discriminator = type.getAnnotation(Discriminator.class).member();
    unknownConstructor = Reflection.constructor(unknownVariantOf(type), JsonObject.class);
    unknownJson = Reflection.method(unknownVariantOf(type), "json");
    collectMembers(type);
  }

  /** Returns the description of an interface marked with {@link Discriminator}. */
  public static Union of(Class<?> type) {
    return BY_CLASS.get(type);
  }

  static Class<?> unknownVariantOf(Class<?> union) {
    return union.getAnnotation(Discriminator.class).unknown();
  }

  private void collectMembers(Class<?> family) {
    for (Class<?> member : family.getPermittedSubclasses()) {
      if (member.isSealed()) {
        collectMembers(member);
      }
      for (Constant constant : member.getAnnotationsByType(Constant.class)) {
        if (constant.member().equals(discriminator)) {
          byTag.put(constant.value(), member);
        }
      }
    }
  }

  public Class<?> type() {
    return type;
  }

  public String name() {
    return type.getSimpleName();
  }

  public String description() {
    return type.getAnnotation(Schema.class).description();
  }

  /** Returns the name of the member that tells the records apart. */
  public String discriminator() {
    return discriminator;
  }

  /** Returns the known values of the discriminator. */
  public Set<String> tags() {
    return Collections.unmodifiableSet(byTag.keySet());
  }

  /** Returns the known records, in the order of {@link #tags()}. */
  public List<Shape> members() {
    return byTag.values().stream().map(Shape::of).toList();
  }

  public @Nullable Shape member(String tag) {
    Class<?> member = byTag.get(tag);
    return member == null ? null : Shape.of(member);
  }

  /** Wraps an object whose discriminator is a string that is not known. */
  public Object unknown(JsonObject json) {
    return Reflection.create(unknownConstructor, json);
  }

  /** Returns the object that an unknown variant holds, or null for a known member. */
  public @Nullable JsonObject jsonIfUnknown(Object member) {
    return unknownJson.getDeclaringClass().isInstance(member)
        ? (JsonObject) requireNonNull(Reflection.call(unknownJson, member))
        : null;
  }
}
