package dev.aguiwire.internal.shape;

import dev.aguiwire.internal.declare.Declared;
import dev.aguiwire.internal.declare.Discriminator;
import dev.aguiwire.internal.declare.Reflection;
import dev.aguiwire.json.JsonObject;
import io.swagger.v3.oas.annotations.media.Schema;
import java.lang.reflect.Constructor;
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
  private final Map<String, Class<?>> byTag;

  private Union(Class<?> type) {
    this.type = type;
    discriminator = type.getAnnotation(Discriminator.class).member();
    unknownConstructor = Reflection.constructor(unknownVariantOf(type), JsonObject.class);
    byTag = Declared.variants(type);
  }

  /** Returns the description of an interface marked with {@link Discriminator}. */
  public static Union of(Class<?> type) {
    return BY_CLASS.get(type);
  }

  static Class<?> unknownVariantOf(Class<?> union) {
    return union.getAnnotation(Discriminator.class).unknown();
  }

  public Class<?> type() {
    return type;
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
    return byTag.keySet();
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
}
