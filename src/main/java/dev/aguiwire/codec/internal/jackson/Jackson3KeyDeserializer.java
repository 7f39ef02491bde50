package dev.aguiwire.codec.internal.jackson;

import com.fasterxml.jackson.annotation.JsonAnySetter;
import dev.aguiwire.codec.ShapeException;
import dev.aguiwire.json.JsonString;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.deser.ContextualKeyDeserializer;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.AnnotatedMethod;

/** Reads a model value that is the key of a map through a Jackson 3 mapper. */
public final class Jackson3KeyDeserializer extends KeyDeserializer
    implements ContextualKeyDeserializer {
  private final Class<?> type;

  /** Called by Jackson, which then asks for the instance that knows its type. */
  public Jackson3KeyDeserializer() {
    this(JsonString.class);
  }

  private Jackson3KeyDeserializer(Class<?> type) {
    this.type = type;
  }

  @Override
  public KeyDeserializer createContextual(
      DeserializationContext context, @Nullable BeanProperty property) {
    JavaType key = keyType(context.getContextualType(), property);
    if (key == null) {
      return context.reportBadDefinition(
          context.constructType(Object.class), "Cannot tell the type of a key outside a map");
    }
    return new Jackson3KeyDeserializer(key.getRawClass());
  }

  // Jackson sets no contextual type for an any-setter's own keys: it is null, or what lies around
  // the class. Only a map among the setter's values is to be believed.
  private static @Nullable JavaType keyType(
      @Nullable JavaType map, @Nullable BeanProperty property) {
    AnnotatedMember member = property == null ? null : property.getMember();
    // A method's keys can only be strings.
    if (member != null
        && member.hasAnnotation(JsonAnySetter.class)
        && !(member instanceof AnnotatedMethod)) {
      JavaType own = member.getType();
      if (map == null || !occursIn(own.getContentType(), map)) {
        return own.getKeyType();
      }
    }
    if (map == null) {
      return null;
    }
    return map.isMapLikeType() ? map.getKeyType() : map.containedTypeOrUnknown(0);
  }

  private static boolean occursIn(@Nullable JavaType outer, JavaType map) {
    for (JavaType inner = outer; inner != null; inner = inner.getContentType()) {
      if (inner.equals(map)) {
        return map.isMapLikeType() || map.isTypeOrSubTypeOf(Map.Entry.class);
      }
    }
    return false;
  }

  @Override
  public Object deserializeKey(String key, DeserializationContext context) {
    try {
      return Bridge.bind(JsonString.of(key), type);
    } catch (ShapeException fault) {
      throw Jackson3Deserializer.mismatch(context.getParser(), type, fault);
    }
  }
}
