package dev.aguiwire.schema.internal;

import dev.aguiwire.capability.AgentCapabilities;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.shape.ValueType;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Finds the records and unions of the model by following fields, so that none is listed twice. */
public final class Catalogue {
  private Catalogue() {}

  /** Returns every record and union. */
  public static Collection<ValueType> all() {
    return reachableFrom(Event.class, AgentCapabilities.class);
  }

  /** Returns the records and unions that the roots are or can hold, each before what it holds. */
  public static Collection<ValueType> reachableFrom(Class<?>... roots) {
    Map<Class<?>, ValueType> found = new LinkedHashMap<>();
    for (Class<?> root : roots) {
      collect(ValueType.of(root), found);
    }
    return found.values();
  }

  private static void collect(ValueType type, Map<Class<?>, ValueType> found) {
    switch (type.kind()) {
      case LIST, PATCH, CONTENT -> collect(type.element(), found);
      case RECORD -> {
        if (found.putIfAbsent(type.javaType(), type) == null) {
          type.shape().fields().forEach(field -> collect(field.type(), found));
        }
      }
      case UNION -> {
        if (found.putIfAbsent(type.javaType(), type) == null) {
          type.union().members().forEach(member -> collect(ValueType.of(member.type()), found));
        }
      }
      default -> {}
    }
  }
}
