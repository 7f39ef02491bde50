package dev.aguiwire.internal.declare;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads which members a record declares, and which records a union. */
public final class Declared {
  /**
   * A member of a record's JSON object, which is either a constant or a component.
   *
   * @param index that of the component, in the event's base if {@code inBase}; else -1
   */
  public record Member(
      String name,
      @Nullable Constant constant,
      @Nullable RecordComponent component,
      int index,
      boolean inBase) {}

  private static final ClassValue<List<Member>> MEMBERS =
      new ClassValue<>() {
        @Override
        protected List<Member> computeValue(Class<?> record) {
          RecordComponent[] components = record.getRecordComponents();
          List<Member> members = allButLast(components, false);
          for (Constant fixed : record.getAnnotationsByType(Constant.class)) {
            members.add(fixed.position(), new Member(fixed.member(), fixed, null, -1, false));
          }
          Class<?> last = components[components.length - 1].getType();
          if (last.isRecord()) {
            members.addAll(allButLast(last.getRecordComponents(), true));
          }
          return List.copyOf(members);
        }
      };

  private static final ClassValue<Map<String, Class<?>>> VARIANTS =
      new ClassValue<>() {
        @Override
        protected Map<String, Class<?>> computeValue(Class<?> union) {
          Map<String, Class<?>> byTag = new LinkedHashMap<>();
          collect(union, union.getAnnotation(Discriminator.class).member(), byTag);
          return Collections.unmodifiableMap(byTag);
        }
      };

  private Declared() {}

  /**
   * Returns the members, in the order they are written, of a record whose last component is its
   * base or its extensions.
   */
  public static List<Member> members(Class<?> record) {
    return MEMBERS.get(record);
  }

  private static List<Member> allButLast(RecordComponent[] components, boolean inBase) {
    List<Member> members = new ArrayList<>();
    for (int i = 0; i < components.length - 1; i++) {
      members.add(new Member(components[i].getName(), null, components[i], i, inBase));
    }
    return members;
  }

  /** Returns the accessors of the fields that came after a record's release, by their names. */
  public static List<Method> laterAccessors(Class<?> record) {
    List<Method> accessors = new ArrayList<>();
    for (Method method : record.getDeclaredMethods()) {
      // Annotations come last, as they are slow to parse.
      if (method.getParameterCount() == 0
          && !isMember(method.getName(), record)
          && method.isAnnotationPresent(Since.class)) {
        accessors.add(method);
      }
    }
    if (accessors.size() > 1) {
      accessors.sort(Comparator.comparing(Method::getName));
    }
    return accessors;
  }

  private static boolean isMember(String name, Class<?> record) {
    for (Member member : members(record)) {
      if (member.name().equals(name)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the interface marked with {@link Discriminator} that a type is or belongs to. */
  public static @Nullable Class<?> unionOf(Class<?> type) {
    if (type.isInterface() && type.isAnnotationPresent(Discriminator.class)) {
      return type;
    }
    Class<?>[] interfaces = type.getInterfaces();
    return interfaces.length == 0 ? null : unionOf(interfaces[0]);
  }

  /** Returns the known records of an interface marked with {@link Discriminator}, by their tags. */
  public static Map<String, Class<?>> variants(Class<?> union) {
    return VARIANTS.get(union);
  }

  private static void collect(Class<?> family, String discriminator, Map<String, Class<?>> byTag) {
    for (Class<?> member : family.getPermittedSubclasses()) {
      if (member.isSealed()) {
        collect(member, discriminator, byTag);
      }
      for (Constant constant : member.getAnnotationsByType(Constant.class)) {
        if (constant.member().equals(discriminator)) {
          byTag.put(constant.value(), member);
        }
      }
    }
  }
}
