package dev.aguiwire.codec.internal.jackson;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonGeneratorImpl;
import com.fasterxml.jackson.core.type.WritableTypeId;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsonFormatVisitors.JsonFormatVisitorWrapper;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Writes any model value through a Jackson 2 mapper, whatever the mapper's settings. */
public final class Jackson2Serializer extends JsonSerializer<Object> {
  /** Called by Jackson. */
  public Jackson2Serializer() {}

  @Override
  public void serialize(Object value, JsonGenerator out, SerializerProvider context)
      throws IOException {
    new Jackson2Tokens(out).write(value);
  }

  /** Puts the class name that default typing asks for around the value, never among its members. */
  @Override
  public void serializeWithType(
      Object value, JsonGenerator out, SerializerProvider context, TypeSerializer types)
      throws IOException {
    WritableTypeId id = types.writeTypePrefix(out, types.typeId(value, JsonToken.VALUE_STRING));
    serialize(value, out, context);
    types.writeTypeSuffix(out, id);
  }

  @Override
  public void acceptJsonFormatVisitor(JsonFormatVisitorWrapper visitor, JavaType type)
      throws JsonMappingException {
    new Jackson2Format(Bridge.typeOf(type.getRawClass()), null)
        .acceptJsonFormatVisitor(visitor, type);
  }

  private static final class Jackson2Tokens extends Tokens<IOException> {
    private final JsonGenerator out;

    Jackson2Tokens(JsonGenerator out) {
      this.out = out;
    }

    @Override
    boolean writesJsonText() {
      return out instanceof JsonGeneratorImpl;
    }

    @Override
    boolean endsInJsonText() {
      JsonGenerator last = out;
      while (last instanceof JsonGeneratorDelegate wrapper) {
        last = wrapper.delegate();
      }
      return last instanceof JsonGeneratorImpl;
    }

    @Override
    boolean isBuffer() {
      return out instanceof TokenBuffer;
    }

    @Override
    IOException refusal(String message) {
      return JsonMappingException.from(out, message);
    }

    @Override
    void mark(Mark mark) throws IOException {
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
    void text(TextAs kind, String text) throws IOException {
      switch (kind) {
        case NAME -> out.writeFieldName(text);
        case STRING -> out.writeString(text);
        case RAW -> out.writeRawValue(text);
        case NUMBER -> out.writeNumber(text);
      }
    }

    @Override
    void integer(long value) throws IOException {
      if (value == (int) value) {
        out.writeNumber((int) value);
      } else {
        out.writeNumber(value);
      }
    }

    @Override
    void integer(BigInteger value) throws IOException {
      out.writeNumber(value);
    }

    @Override
    void fraction(double value) throws IOException {
      out.writeNumber(value);
    }

    @Override
    void fraction(BigDecimal value) throws IOException {
      out.writeNumber(value);
    }
  }
}
