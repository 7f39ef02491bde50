package dev.aguiwire.internal.shape;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.Declared;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.internal.declare.Reflection;
import dev.aguiwire.internal.declare.Since;
import dev.aguiwire.internal.shape.ValueType.Kind;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;

/**
 * One member of a record's JSON object: a component, a constant, or a later field, which is kept in
 * the extensions. It may belong to an event's base.
 */
public final class Field {
  private final String name;
  private final ValueType type;
  private final boolean required;
  private final ProtocolVersion since;
  private final @Nullable Method accessor;
  private final int component;
  private final boolean inBase;
  private final boolean later;
  private final @Nullable Constant fixed;
  private final @Nullable String constant;
  private final long minimum;
  private final long maximum;
  private final int minItems;

  private Field(
      String name,
      @Nullable Constant fixed,
      @Nullable Method accessor,
      int component,
      boolean inBase,
      boolean required,
      @Nullable Since added) {
    this.name = name;
    this.fixed = fixed;
    this.accessor = accessor;
    this.component = component;
    this.inBase = inBase;
    this.required = required;
    later = accessor != null && component < 0;
    type = ValueType.of(accessor == null ? String.class : accessor.getGenericReturnType());
    since = added == null ? ProtocolVersion.V1_0 : ProtocolVersion.of(added.value());
    // Parsing an accessor's annotations is slow, so only the kinds that they can restrict do it.
    Kind kind = type.kind();
    minimum = kind == Kind.INTEGER ? bound(schema().minimum(), -Require.MAX_INTEGER) : 0;
    maximum = kind == Kind.INTEGER ? bound(schema().maximum(), Require.MAX_INTEGER) : 0;
    constant =
        kind == Kind.VOCABULARY
            ? emptyToNull(schema()._const())
            : fixed == null ? null : fixed.value();
    ArraySchema array =
        kind == Kind.LIST ? requireNonNull(accessor).getAnnotation(ArraySchema.class) : null;
    minItems = array == null ? 0 : array.minItems();
  }

  static Field of(Declared.Member member) {
    RecordComponent source = member.component();
    if (source == null) {
      return new Field(member.name(), member.constant(), null, -1, false, true, null);
    }
    boolean required = !source.getAnnotatedType().isAnnotationPresent(Nullable.class);
    Since added = source.getAnnotation(Since.class);
    return new Field(
        member.name(),
        null,
        source.getAccessor(),
        member.index(),
        member.inBase(),
        required,
        added);
  }

  static Field later(Method accessor, boolean inBase) {
    Since added = accessor.getAnnotation(Since.class);
    return new Field(accessor.getName(), null, accessor, -1, inBase, false, added);
  }

  private Schema schema() {
    return requireNonNull(requireNonNull(accessor).getAnnotation(Schema.class), name);
  }

  private static long bound(String declared, long widest) {
    return declared.isEmpty() ? widest : Long.parseLong(declared);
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

  /** Returns whether the field came after the record's release, and lies in its extensions. */
  public boolean isLater() {
    return later;
  }

  /** Returns how the field travels in protobuf, or null for a required constant. */
  public @Nullable Protobuf protobuf() {
    return accessor == null ? null : accessor.getAnnotation(Protobuf.class);
  }

  /** Returns the number in protobuf, or 0 if it has none. */
  public int protobufNumber() {
    Protobuf declared = protobuf();
    return fixed != null ? fixed.protobuf() : declared == null ? 0 : declared.value();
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

  /** Returns the accessor, or null for a required constant. */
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
    return accessor == null ? null : schema().description();
  }

  /** Returns, as text, what absence means, for documentation only: it is never filled in. */
  public @Nullable String defaultValue() {
    if (accessor == null) {
      return null;
    }
    String value = schema().defaultValue();
    Object unset = Reflection.method(Schema.class, "defaultValue").getDefaultValue();
    return value.equals(unset) ? null : value;
  }

  public @Nullable String contentEncoding() {
    return accessor == null ? null : emptyToNull(schema().contentEncoding());
  }

  /** Returns the field's value in the record, or null if it is absent. */
  public @Nullable Object valueIn(Object record) {
    if (accessor == null) {
      return constant;
    }
    return Reflection.call(accessor, inBase ? ((Event) record).base() : record);
  }
}
