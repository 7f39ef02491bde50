package dev.aguiwire.internal.shape;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventBase;
import dev.aguiwire.internal.declare.Declared;
import dev.aguiwire.internal.declare.OpenObject;
import dev.aguiwire.internal.declare.Reflection;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.RecordJson;
import io.swagger.v3.oas.annotations.media.Schema;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The one description of a model record, read from its components, nullness and annotations. The
 * codecs, the shape checks and the schemas all work from it, so that a field is declared once.
 */
public final class Shape {
  /** The version that has every field that this release knows. */
  public static final ProtocolVersion NEWEST_VERSION = Collections.max(ProtocolVersion.known());

  private static final ClassValue<Shape> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          return new Shape(type);
        }
      };

  private final Class<?> type;
  private final boolean event;
  private final boolean open;
  private final List<Field> fields;
  private final Map<String, Field> byName = new HashMap<>();
  private final Constructor<?> constructor;
  private final Method lastComponent;

  private Shape(Class<?> type) {
    this.type = type;
    event = Event.class.isAssignableFrom(type);
    open = type.isAnnotationPresent(OpenObject.class);
    RecordComponent[] components = type.getRecordComponents();
    List<Field> all = new ArrayList<>();
    for (Declared.Member member : Declared.members(type)) {
      all.add(Field.of(member));
    }
    for (Method accessor : Declared.laterAccessors(type)) {
      all.add(Field.later(accessor, false));
    }
    if (event) {
      for (Field field : of(EventBase.class).fields) {
        if (field.isLater()) {
          all.add(Field.later(requireNonNull(field.accessor()), true));
        }
      }
    }
    fields = List.copyOf(all);
    for (Field field : fields) {
      byName.put(field.name(), field);
    }
    Class<?>[] parameters = new Class<?>[components.length];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = components[i].getType();
    }
    constructor = Reflection.constructor(type, parameters);
    lastComponent = components[components.length - 1].getAccessor();
  }

  /** Returns the shape of a record whose last component is its base or its extensions. */
  public static Shape of(Class<?> record) {
    return BY_CLASS.get(record);
  }

  public Class<?> type() {
    return type;
  }

  /** Returns the name of the record, which is also that of its official definition. */
  public String name() {
    return type.getSimpleName();
  }

  public String description() {
    return type.getDeclaredAnnotation(Schema.class).description();
  }

  public boolean isEvent() {
    return event;
  }

  /** Returns whether further members are data, rather than unknown material. */
  public boolean isOpen() {
    return open;
  }

  /** Returns the members, constants and the base included, in order, with later fields last. */
  public List<Field> fields() {
    return fields;
  }

  public @Nullable Field field(String name) {
    return byName.get(name);
  }

  /** Returns the canonical constructor. */
  public Constructor<?> constructor() {
    return constructor;
  }

  /** Returns the members of the record that it has no component for, later fields included. */
  public JsonObject extensionsOf(Object record) {
    return record instanceof Event known
        ? known.extensions()
        : (JsonObject) requireNonNull(Reflection.call(lastComponent, record));
  }

  /** Builds the record from one value for each of {@link #fields()}, null where absent. */
  public Object create(@Nullable Object[] values, JsonObject unknown) {
    @Nullable Object[] own = new Object[constructor.getParameterCount()];
    @Nullable Object[] base =
        new Object[event ? of(EventBase.class).constructor.getParameterCount() : 0];
    JsonObject extensions = withLaterFields(unknown, values);
    boolean hasBase = !extensions.isEmpty();
    for (int i = 0; i < values.length; i++) {
      Field field = fields.get(i);
      if (field.component() >= 0) {
        (field.isInBase() ? base : own)[field.component()] = values[i];
        hasBase |= field.isInBase() && values[i] != null;
      }
    }
    Object last = extensions;
    if (event) {
      base[base.length - 1] = extensions;
      last = hasBase ? Reflection.create(of(EventBase.class).constructor, base) : EventBase.EMPTY;
    }
    own[own.length - 1] = last;
    return Reflection.create(constructor, own);
  }

  /** Adds those of the values, one for each of {@link #fields()}, that belong to later fields. */
  public JsonObject withLaterFields(JsonObject unknown, @Nullable Object[] values) {
    JsonObject extensions = unknown;
    for (int i = Declared.members(type).size(); i < values.length; i++) {
      Object value = values[i];
      if (value != null) {
        extensions = extensions.with(fields.get(i).name(), RecordJson.of(value));
      }
    }
    return extensions;
  }

  @Override
  public String toString() {
    return name();
  }
}
