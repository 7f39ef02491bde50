package dev.aguiwire.internal.shape;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.Since;
import dev.aguiwire.internal.shape.ValueType.Kind;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;

/** One member of a record's JSON object: a component, a constant, or part of an event's base. */
public final class Field {
  private final String name;
  private final ValueType type;
  private final boolean required;
  private final ProtocolVersion since;
  private final @Nullable Method accessor;
  private final int component;
  private final boolean inBase;
  private final @Nullable String constant;
  private final long minimum;
  private final long maximum;
  private final int minItems;

  Field(Constant fixed) {
    name = fixed.member();
    type = ValueType.of(String.class);
    required = true;
    since = ProtocolVersion.V1_0;
    accessor = null;
    component = -1;
    inBase = false;
    constant = fixed.value();
    minimum = 0;
    maximum = 0;
    minItems = 0;
  }

  Field(RecordComponent source, int component, boolean inBase) {
    this.component = component;
    this.inBase = inBase;
    name = source.getName();
    type = ValueType.of(source.getGenericType());
    required = !source.getAnnotatedType().isAnnotationPresent(Nullable.class);
    Since added = source.getAnnotation(Since.class);
    since = added == null ? ProtocolVersion.V1_0 : ProtocolVersion.of(added.value());
    accessor = source.getAccessor();
    // Parsing an accessor's annotations is slow, so only the kinds that they can restrict do it.
    boolean isInteger = type.kind() == Kind.INTEGER;
    minimum = isInteger ? Long.parseLong(schema(accessor).minimum()) : 0;
    maximum = isInteger ? Long.parseLong(schema(accessor).maximum()) : 0;
    constant = type.kind() == Kind.VOCABULARY ? emptyToNull(schema(accessor)._const()) : null;
    ArraySchema array = type.kind() == Kind.LIST ? accessor.getAnnotation(ArraySchema.class) : null;
    minItems = array == null ? 0 : array.minItems();
  }

  private static Schema schema(Method accessor) {
    return requireNonNull(accessor.getAnnotation(Schema.class), accessor::toString);
  }

  private static @Nullable String emptyToNull(String text) {
    return text.isEmpty() ? null : text;
  }

  /** Returns the name in JSON. */
  public String name() {
    return name;
  }

  public ValueType type() {
    return type;
  }

  public boolean isRequired() {
    return required;
  }

  /** Returns whether the given version of the protocol has this field. */
  public boolean isIn(ProtocolVersion version) {
    return since.compareTo(version) <= 0;
  }

  /** Returns the only text that the member may hold, or null if it is not fixed. */
  public @Nullable String constant() {
    return constant;
  }

  /** Returns the index of the component, in the base if {@link #isInBase}; -1 if there is none. */
  public int component() {
    return component;
  }

  /** Returns whether the value lives in an event's {@code base}. */
  public boolean isInBase() {
    return inBase;
  }

  /** Returns the component's accessor, or null for a required constant, which has no component. */
  public @Nullable Method accessor() {
    return accessor;
  }

  /** Returns the lower bound of an integer. */
  public long minimum() {
    return minimum;
  }

  /** Returns the upper bound of an integer. */
  public long maximum() {
    return maximum;
  }

  /** Returns the least length of a list. */
  public int minItems() {
    return minItems;
  }

  /** Returns the description, which a required constant lacks. */
  public @Nullable String description() {
    return accessor == null ? null : schema(accessor).description();
  }

  /** Returns, as text, what absence means, for documentation only: it is never filled in. */
  public @Nullable String defaultValue() {
    if (accessor == null) {
      return null;
    }
    String value = schema(accessor).defaultValue();
    Object unset = Reflection.method(Schema.class, "defaultValue").getDefaultValue();
    return value.equals(unset) ? null : value;
  }

  public @Nullable String contentEncoding() {
    return accessor == null ? null : emptyToNull(schema(accessor).contentEncoding());
  }

  /** Returns the field's value in the record, or null if it is absent. */
  public @Nullable Object valueIn(Object record) {
    if (accessor == null) {
      return constant;
    }
    return Reflection.call(accessor, inBase ? ((Event) record).base() : record);
  }
}
