package dev.aguiwire.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.internal.shape.Field;
import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.internal.shape.ValueType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Shape} with its names already encoded, for the fast paths. Immutable. */
final class RecordPlan {
  private static final ClassValue<RecordPlan> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected RecordPlan computeValue(Class<?> type) {
          return new RecordPlan(Shape.of(type));
        }
      };

  /** One field. */
  static final class Member {
    final Field field;
    final ValueType type;
    final Literal name;
    final @Nullable Literal constant;

    /** What is written before the value, and for a required constant the value too. */
    final byte[] prefix;

    private Member(Field field) {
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

  /** The members before an event's base, or all of another record's. */
  final Member[] ownMembers;

  /** One bit for each required member, by its index. */
  final long required;

  private RecordPlan(Shape shape) {
    this.shape = shape;
    List<Field> fields = shape.fields();
    members = new Member[fields.size()];
    long bits = 0;
    int own = 0;
    for (int i = 0; i < members.length; i++) {
      members[i] = new Member(fields.get(i));
      bits |= fields.get(i).isRequired() ? 1L << i : 0;
      own += fields.get(i).isInBase() ? 0 : 1;
    }
    ownMembers = Arrays.copyOf(members, own);
    required = bits;
  }

  static RecordPlan of(Class<?> record) {
    return BY_CLASS.get(record);
  }
}
