package dev.aguiwire.codec.internal.jackson;

import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.deser.ContextualKeyDeserializer;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import dev.aguiwire.codec.ShapeException;
import dev.aguiwire.json.JsonString;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a model value that is the key of a map through a Jackson 2 mapper. */
public final class Jackson2KeyDeserializer extends KeyDeserializer
    implements ContextualKeyDeserializer {
  private final Class<?> type;

  /** Called by Jackson, which then asks for the instance that knows its type. */
  public Jackson2KeyDeserializer() {
    this(JsonString.class);
  }

  private Jackson2KeyDeserializer(Class<?> type) {
    this.type = type;
  }

  @Override
  public KeyDeserializer createContextual(
      DeserializationContext context, @Nullable BeanProperty property) throws JsonMappingException {
    JavaType key = keyType(context.getContextualType(), property);
    if (key == null) {
      return context.reportBadDefinition(
          context.constructType(Object.class), "Cannot tell the type of a key outside a map");
    }
    return new Jackson2KeyDeserializer(key.getRawClass());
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
  public Object deserializeKey(String key, DeserializationContext context) throws IOException {
    try {
      return Bridge.bind(JsonString.of(key), type);
    } catch (ShapeException fault) {
      throw Jackson2Deserializer.mismatch(context.getParser(), type, fault);
    }
  }
}
