package dev.aguiwire.codec.internal.jackson;

import dev.aguiwire.codec.ShapeException;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.JsonTokenId;
import tools.jackson.core.SerializableString;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.util.RawValue;

/** Reads any model type through a Jackson 3 mapper, as the tolerant codec does. */
public final class Jackson3Deserializer extends ValueDeserializer<Object> {
  private final Class<?> type;

  /** Called by Jackson, which then asks for the instance that knows its type. */
  public Jackson3Deserializer() {
    this(JsonValue.class);
  }

  private Jackson3Deserializer(Class<?> type) {
    this.type = type;
  }

  @Override
  public ValueDeserializer<?> createContextual(
      DeserializationContext context, @Nullable BeanProperty property) {
    JavaType wanted = context.getContextualType();
    return wanted == null ? this : new Jackson3Deserializer(wanted.getRawClass());
  }

  @Override
  public Class<?> handledType() {
    return type;
  }

  @Override
  public Object deserialize(JsonParser in, DeserializationContext context) {
    try {
      return Bridge.bind(read(in, 0), type);
    } catch (ShapeException | IllegalArgumentException fault) {
      throw mismatch(in, type, fault);
    }
  }

  @Override
  public @Nullable Object getNullValue(DeserializationContext context) {
    return Bridge.nullValueOf(type);
  }

  @Override
  public @Nullable Object getAbsentValue(DeserializationContext context) {
    return null;
  }

  static MismatchedInputException mismatch(JsonParser in, Class<?> type, RuntimeException fault) {
    var mismatch = MismatchedInputException.from(in, type, Bridge.message(type, fault));
    mismatch.initCause(fault);
    return mismatch;
  }

  private static JsonValue read(JsonParser in, int depth) {
    Bridge.requireDepth(depth);
    return switch (in.currentTokenId()) {
      // Jackson hands over an object part-way once it has taken a type id from it.
      case JsonTokenId.ID_START_OBJECT, JsonTokenId.ID_PROPERTY_NAME, JsonTokenId.ID_END_OBJECT -> {
        var members = JsonObject.builder();
        JsonToken token = in.hasToken(JsonToken.START_OBJECT) ? in.nextToken() : in.currentToken();
        for (; token == JsonToken.PROPERTY_NAME; token = in.nextToken()) {
          String name = in.currentName();
          in.nextToken();
          members.put(name, read(in, depth + 1));
        }
        yield members.build();
      }
      case JsonTokenId.ID_START_ARRAY -> {
        List<JsonValue> elements = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
          elements.add(read(in, depth + 1));
        }
        yield JsonArray.of(elements);
      }
      case JsonTokenId.ID_STRING -> JsonString.of(in.getString());
      case JsonTokenId.ID_NUMBER_INT, JsonTokenId.ID_NUMBER_FLOAT ->
          JsonNumber.parse(in.getString());
      case JsonTokenId.ID_TRUE -> JsonBoolean.TRUE;
      case JsonTokenId.ID_FALSE -> JsonBoolean.FALSE;
      case JsonTokenId.ID_NULL -> JsonNull.INSTANCE;
      case JsonTokenId.ID_EMBEDDED_OBJECT -> embedded(in.getEmbeddedObject());
      default ->
          throw new IllegalArgumentException("expected a value but was " + in.currentToken());
    };
  }

  private static JsonValue embedded(@Nullable Object value) {
    Object raw = value instanceof RawValue wrapper ? wrapper.rawValue() : null;
    if (raw instanceof SerializableString json) {
      return JsonValue.parse(json.getValue());
    }
    return raw instanceof String json ? JsonValue.parse(json) : Bridge.embedded(value);
  }
}
