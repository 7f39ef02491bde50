package dev.aguiwire.codec.internal.jackson;

import com.fasterxml.jackson.core.JsonParser.NumberType;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.jsonFormatVisitors.JsonArrayFormatVisitor;
import com.fasterxml.jackson.databind.jsonFormatVisitors.JsonFormatVisitable;
import com.fasterxml.jackson.databind.jsonFormatVisitors.JsonFormatVisitorWrapper;
import com.fasterxml.jackson.databind.jsonFormatVisitors.JsonIntegerFormatVisitor;
import com.fasterxml.jackson.databind.jsonFormatVisitors.JsonObjectFormatVisitor;
import com.fasterxml.jackson.databind.jsonFormatVisitors.JsonStringFormatVisitor;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.aguiwire.internal.shape.Field;
import dev.aguiwire.internal.shape.Union;
import dev.aguiwire.internal.shape.ValueType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Describes a model type to Jackson 2's format visitors. They have no word for a choice, so a union
 * is an object of which only the discriminator is known.
 *
 * @param allowed the only texts that a string may hold, or null for those of the type
 */
record Jackson2Format(ValueType type, @Nullable Set<String> allowed)
    implements JsonFormatVisitable {
  private static final TypeFactory TYPES = TypeFactory.defaultInstance();

  @Override
  public void acceptJsonFormatVisitor(JsonFormatVisitorWrapper visitor, JavaType hint)
      throws JsonMappingException {
    switch (type.kind()) {
      case STRING, ID, POINTER, VOCABULARY -> describeText(visitor.expectStringFormat(hint));
      case INTEGER -> describeInteger(visitor.expectIntegerFormat(hint));
      case BOOLEAN -> visitor.expectBooleanFormat(hint);
      case JSON, CONTENT -> visitor.expectAnyFormat(hint);
      case OBJECT -> visitor.expectObjectFormat(hint);
      case LIST, PATCH -> describeElements(visitor.expectArrayFormat(hint));
      case RECORD -> describeRecord(visitor.expectObjectFormat(hint));
      case UNION -> describeUnion(visitor.expectObjectFormat(hint));
    }
  }

  private void describeText(@Nullable JsonStringFormatVisitor text) {
    Set<String> values = allowed != null ? allowed : new LinkedHashSet<>(type.knownValues());
    if (text != null && !values.isEmpty()) {
      text.enumTypes(values);
    }
  }

  private static void describeInteger(@Nullable JsonIntegerFormatVisitor integer) {
    if (integer != null) {
      integer.numberType(NumberType.LONG);
    }
  }

  private void describeElements(@Nullable JsonArrayFormatVisitor array)
      throws JsonMappingException {
    if (array != null) {
      array.itemsFormat(new Jackson2Format(type.element(), null), javaTypeOf(type.element()));
    }
  }

  private void describeRecord(@Nullable JsonObjectFormatVisitor object)
      throws JsonMappingException {
    if (object == null) {
      return;
    }
    for (Field field : type.shape().fields()) {
      String constant = field.constant();
      var format = new Jackson2Format(field.type(), constant == null ? null : Set.of(constant));
      if (field.isRequired()) {
        object.property(field.name(), format, javaTypeOf(field.type()));
      } else {
        object.optionalProperty(field.name(), format, javaTypeOf(field.type()));
      }
    }
  }

  private void describeUnion(@Nullable JsonObjectFormatVisitor object) throws JsonMappingException {
    if (object != null) {
      Union union = type.union();
      ValueType text = ValueType.of(String.class);
      object.property(
          union.discriminator(), new Jackson2Format(text, union.tags()), javaTypeOf(text));
    }
  }

  private static JavaType javaTypeOf(ValueType type) {
    return type.kind() == ValueType.Kind.LIST
        ? TYPES.constructCollectionType(List.class, javaTypeOf(type.element()))
        : TYPES.constructType(type.javaType());
  }
}
