package dev.aguiwire.codec.internal.fast;

import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.internal.shape.Union;
import dev.aguiwire.json.JsonObject;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds which record of a {@link Union} an object is. Safe to share between threads. */
final class UnionPlan {
  private static final Map<Class<?>, UnionPlan> BY_CLASS = new ConcurrentHashMap<>();

  private final Union union;
  private final Literal discriminator;

  // Filled as tags are met, so that a short-lived process describes only the records it needs.
  private final TextCache byTag = new TextCache(1024);

  private UnionPlan(Union union) {
    this.union = union;
    this.discriminator = Literal.quoted(union.discriminator());
  }

  static UnionPlan of(Class<?> union) {
    UnionPlan plan = BY_CLASS.get(union);
    if (plan == null) {
      plan = new UnionPlan(Union.of(union));
      BY_CLASS.put(union, plan);
    }
    return plan;
  }

  /** Wraps an object, or throws {@link IllegalArgumentException} if its tag is not unknown. */
  Object unknown(JsonObject object) {
    return union.unknown(object);
  }

  /** Takes the discriminator's name if it comes next. */
  boolean takeName(JsonCursor json) {
    return json.take(discriminator);
  }

  /** Looks ahead from an object's first member, and returns what {@link #takeTag} does. */
  @Nullable RecordPlan find(JsonCursor json) {
    int start = json.position();
    // A serializer that does not write it first mostly writes it last.
    if (!json.seekLastMember() || !takeName(json)) {
      json.rewind(start);
      do {
        json.skipMember();
      } while (!takeName(json));
    }
    RecordPlan plan = takeTag(json);
    json.rewind(start);
    return plan;
  }

  /** Takes what follows the discriminator's name. Returns null if the tag is not known. */
  @Nullable RecordPlan takeTag(JsonCursor json) {
    json.expect(':');
    RecordPlan plan = (RecordPlan) json.takeIfIn(byTag, RecordPlan.class);
    if (plan == null) {
      Shape shape = union.member(json.string());
      if (shape == null) {
        return null;
      }
      plan = RecordPlan.of(shape.type());
      json.addLastStringTo(byTag, plan);
    }
    return plan;
  }
}
