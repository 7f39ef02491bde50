package dev.aguiwire.internal.codec;

import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.internal.shape.Union;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Finds which record of a {@link Union} an object is. Safe to share between threads. */
final class UnionPlan {
  private static final ClassValue<UnionPlan> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected UnionPlan computeValue(Class<?> type) {
          return new UnionPlan(Union.of(type));
        }
      };

  private final Union union;
  private final Literal discriminator;

  // Filled as tags are met, so that a short-lived process describes only the records it needs.
  private final Map<String, RecordPlan> byTag = new ConcurrentHashMap<>();

  private UnionPlan(Union union) {
    this.union = union;
    this.discriminator = Literal.quoted(union.discriminator());
  }

  static UnionPlan of(Class<?> union) {
    return BY_CLASS.get(union);
  }

  /** Looks ahead, from the first member of an object, for the discriminator. */
  RecordPlan choose(JsonCursor json) {
    int start = json.position();
    while (!json.take(discriminator)) {
      json.skipMember();
    }
    json.expect(':');
    String tag = json.word();
    json.rewind(start);
    RecordPlan plan = byTag.get(tag);
    if (plan == null) {
      Shape shape = union.member(tag);
      if (shape == null) {
        throw Unusual.INPUT;
      }
      plan = RecordPlan.of(shape.type());
      byTag.put(tag, plan);
    }
    return plan;
  }
}
