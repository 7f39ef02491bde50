package dev.aguiwire.codec.internal.fast;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.internal.shape.Field;
import dev.aguiwire.internal.shape.OptionalNulls;
import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.internal.shape.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A {@link Shape} with its names already encoded, for the fast paths. Immutable. */
final class RecordPlan {
  // Quicker than a ClassValue, and its keys are only ever this library's classes.
  private static final Map<Class<?>, RecordPlan> BY_CLASS = new ConcurrentHashMap<>();

  /** One field. */
  static final class Member {
    final Field field;
    final ValueType type;
    final Literal name;
    final @Nullable Literal constant;

    /** What is written before the value, and for a required constant the value too. */
    final byte[] prefix;

    /** Whether tolerant decoding reads null here as absent, in whatever document. */
    final boolean nullIsRetired;

    final boolean nullCanBeAbsent;
    final boolean later;

    private Member(Shape owner, Field field) {
      nullIsRetired = OptionalNulls.isRetiredEverywhere(owner, field);
      nullCanBeAbsent = OptionalNulls.canBeAbsent(field);
      later = field.isLater();
      this.field = field;
      type = field.type();
      name = Literal.quoted(field.name());
      constant = field.constant() == null ? null : Literal.quoted(field.constant());
      String fixed = field.accessor() == null ? '"' + field.constant() + '"' : "";
      prefix = ('"' + field.name() + "\":" + fixed).getBytes(UTF_8);
    }
  }

  final Shape shape;
  final Member[] members;

  /** The members that are written before an event's base or another record's extensions. */
  final Member[] ownMembers;

  final int components;

  /** In a member of a union, the index of the discriminator: its first constant. */
  final int tag;

  /** One bit for each required member, by its index. */
  final long required;

  private RecordPlan(Shape shape) {
    this.shape = shape;
    List<Field> fields = shape.fields();
    members = new Member[fields.size()];
    long bits = 0;
    int own = 0;
    int constant = -1;
    for (int i = 0; i < members.length; i++) {
      members[i] = new Member(shape, fields.get(i));
      bits |= fields.get(i).isRequired() ? 1L << i : 0;
      own += fields.get(i).isInBase() || fields.get(i).isLater() ? 0 : 1;
      constant = constant < 0 && fields.get(i).accessor() == null ? i : constant;
    }
    shape.constructor().setAccessible(true); // Spares an access check at each call.
    components = shape.constructor().getParameterCount();
    tag = constant;
    ownMembers = Arrays.copyOf(members, own);
    required = bits;
  }

  /** Calls the canonical constructor, which refuses what the schema forbids. */
  Object create(@Nullable Object[] components) {
    try {
      return shape.constructor().newInstance(components);
    } catch (ReflectiveOperationException refused) {
      throw Unusual.INPUT;
    }
  }

  static RecordPlan of(Class<?> record) {
    RecordPlan plan = known(record);
    if (plan == null) {
      plan = new RecordPlan(Shape.of(record));
      BY_CLASS.put(record, plan);
    }
    return plan;
  }

  /** Returns the plan for a class if one has been made. */
  static @Nullable RecordPlan known(Class<?> type) {
    return BY_CLASS.get(type);
  }
}
