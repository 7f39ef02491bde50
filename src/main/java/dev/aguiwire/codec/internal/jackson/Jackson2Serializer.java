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
    new Output(out).write(value);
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

  private static final class Output extends Tokens<IOException> {
    private final JsonGenerator out;

    Output(JsonGenerator out) {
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
    void startObject() throws IOException {
      out.writeStartObject();
    }

    @Override
    void name(String name) throws IOException {
      out.writeFieldName(name);
    }

    @Override
    void endObject() throws IOException {
      out.writeEndObject();
    }

    @Override
    void startArray() throws IOException {
      out.writeStartArray();
    }

    @Override
    void endArray() throws IOException {
      out.writeEndArray();
    }

    @Override
    void string(String text) throws IOException {
      out.writeString(text);
    }

    @Override
    void raw(String json) throws IOException {
      out.writeRawValue(json);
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

    @Override
    void numberText(String text) throws IOException {
      out.writeNumber(text);
    }

    @Override
    void bool(boolean value) throws IOException {
      out.writeBoolean(value);
    }

    @Override
    void nothing() throws IOException {
      out.writeNull();
    }
  }
}
