package dev.aguiwire.codec.internal.jackson;

import java.math.BigDecimal;
import java.math.BigInteger;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonToken;
import tools.jackson.core.json.JsonGeneratorBase;
import tools.jackson.core.type.WritableTypeId;
import tools.jackson.core.util.JsonGeneratorDelegate;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.jsonFormatVisitors.JsonFormatVisitorWrapper;
import tools.jackson.databind.jsontype.TypeSerializer;
import tools.jackson.databind.util.TokenBuffer;

/** Writes any model value through a Jackson 3 mapper, whatever the mapper's settings. */
public final class Jackson3Serializer extends ValueSerializer<Object> {
  /** Called by Jackson. */
  public Jackson3Serializer() {}

  @Override
  public void serialize(Object value, JsonGenerator out, SerializationContext context) {
    new Jackson3Tokens(out).write(value);
  }

  /** Puts the class name that default typing asks for around the value, never among its members. */
  @Override
  public void serializeWithType(
      Object value, JsonGenerator out, SerializationContext context, TypeSerializer types) {
    WritableTypeId id =
        types.writeTypePrefix(out, context, types.typeId(value, JsonToken.VALUE_STRING));
    serialize(value, out, context);
    types.writeTypeSuffix(out, context, id);
  }

  @Override
  public void acceptJsonFormatVisitor(JsonFormatVisitorWrapper visitor, JavaType type) {
    new Jackson3Format(Bridge.typeOf(type.getRawClass()), null)
        .acceptJsonFormatVisitor(visitor, type);
  }

  private static final class Jackson3Tokens extends Tokens<RuntimeException> {
    private final JsonGenerator out;

    Jackson3Tokens(JsonGenerator out) {
      this.out = out;
    }

    @Override
    boolean writesJsonText() {
      return out instanceof JsonGeneratorBase;
    }

    @Override
    boolean endsInJsonText() {
      JsonGenerator last = out;
      while (last instanceof JsonGeneratorDelegate wrapper) {
        last = wrapper.delegate();
      }
      return last instanceof JsonGeneratorBase;
    }

    @Override
    boolean isBuffer() {
      return out instanceof TokenBuffer;
    }

    @Override
    RuntimeException refusal(String message) {
      return DatabindException.from(out, message);
    }

    @Override
    void mark(Mark mark) {
      switch (mark) {
        case START_OBJECT -> out.writeStartObject();
        case END_OBJECT -> out.writeEndObject();
        case START_ARRAY -> out.writeStartArray();
        case END_ARRAY -> out.writeEndArray();
        case TRUE, FALSE -> out.writeBoolean(mark == Mark.TRUE);
        case NULL -> out.writeNull();
      }
    }

    @Override
    void text(TextAs kind, String text) {
      switch (kind) {
        case NAME -> out.writeName(text);
        case STRING -> out.writeString(text);
        case RAW -> out.writeRawValue(text);
        case NUMBER -> out.writeNumber(text);
      }
    }

    @Override
    void integer(long value) {
      if (value == (int) value) {
        out.writeNumber((int) value);
      } else {
        out.writeNumber(value);
      }
    }

    @Override
    void integer(BigInteger value) {
      out.writeNumber(value);
    }

    @Override
    void fraction(double value) {
      out.writeNumber(value);
    }

    @Override
    void fraction(BigDecimal value) {
      out.writeNumber(value);
    }
  }
}
