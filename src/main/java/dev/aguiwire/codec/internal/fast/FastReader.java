package dev.aguiwire.codec.internal.fast;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.internal.fast.RecordPlan.Member;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventBase;
import dev.aguiwire.internal.shape.Field;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonPatchOperation;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.ContentPart;
import dev.aguiwire.message.MessageContent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads records straight from JSON bytes, with no tree between. It gives what the binder would, or
 * nothing: it takes only what is plainly right and leaves the rest, and all diagnosis, to the
 * binder. The records' own constructors check bounds. Not safe to share between threads.
 */
public final class FastReader {
  private static final int BASE_FIELDS = 3;
  private static final TextCache VOCABULARY = new TextCache(256);

  private final JsonCursor json;
  private final ValueReader values;
  private final ProtocolVersion version;
  private final boolean tolerant;
  private final boolean nullsAsAbsent;
  private @Nullable TextCache ids;
  private @Nullable RepeatedDelta repeated;

  /**
   * Makes a reader.
   *
   * @param tolerant whether to take unknown material, and the nulls that older producers wrote
   * @param nullsAsAbsent whether to take null in any optional field but the subagent's tag
   */
  public FastReader(
      Limits limits, ProtocolVersion version, boolean tolerant, boolean nullsAsAbsent) {
    this.json = new JsonCursor(limits);
    this.values = new ValueReader(json);
    this.version = version;
    this.tolerant = tolerant;
    this.nullsAsAbsent = nullsAsAbsent;
  }

  /**
   * Makes this reader remember ids and the last delta event, which pays when it reads a whole
   * stream.
   */
  public FastReader forStream(RepeatedDelta repeated) {
    this.ids = new TextCache(256);
    this.repeated = repeated;
    return this;
  }

  /** Returns the value that the bytes hold, or null to leave them to the reference path. */
  public @Nullable Object read(byte[] bytes, int offset, int length, ValueType type) {
    json.start(bytes, offset, offset + length);
    try {
      Object value = type.javaType() == Event.class ? delta(bytes, offset, offset + length) : null;
      if (value == null) {
        json.rewind(offset);
        value = value(type);
      }
      return json.isAtEnd() ? value : null;
    } catch (Unusual | IllegalArgumentException leftToTheBinder) {
      return null;
    } finally {
      json.release();
    }
  }

  private @Nullable Object delta(byte[] bytes, int from, int end) {
    Event opening = deltaOpening(bytes, from, end);
    if (opening == null) {
      return null;
    }
    json.enterDocument();
    if (!json.hasMore('}')) {
      return opening;
    }
    int afterComma = json.position();
    Event tagged = DeltaEvents.readTagged(opening, json, ids);
    if (tagged != null) {
      return tagged;
    }
    json.rewind(afterComma);
    RecordPlan plan = RecordPlan.of(opening.getClass());
    int last = DeltaEvents.DELTA_MEMBER;
    return rest(plan, DeltaEvents.components(opening), (2L << last) - 1, last, true);
  }

  private @Nullable Event deltaOpening(byte[] bytes, int from, int end) {
    if (repeated == null) {
      return DeltaEvents.readOpening(json, ids);
    }
    Event opening = repeated.readOpening(bytes, from, end);
    if (opening != null) {
      json.rewind(repeated.next());
      return opening;
    }
    opening = DeltaEvents.readOpening(json, ids);
    if (opening != null) {
      repeated.remember(opening, bytes, from, json.lastTextAt());
    }
    return opening;
  }

  private Object value(ValueType type) {
    return switch (type.kind()) {
      case STRING -> json.string();
      case ID -> json.text(type, ids);
      case POINTER -> type.fromText(json.string());
      case VOCABULARY -> vocabulary(type);
      case INTEGER -> integer();
      case BOOLEAN -> json.bool();
      case JSON -> values.value();
      case OBJECT -> values.object();
      case LIST -> list(type, Object.class);
      case PATCH -> JsonPatch.of(list(type, JsonPatchOperation.class));
      case CONTENT ->
          json.peek() == '"'
              ? MessageContent.of(json.string())
              : MessageContent.of(list(type, ContentPart.class));
      case RECORD -> record(RecordPlan.of(type.javaType()), json.open('{', '}'));
      case UNION -> variant(UnionPlan.of(type.javaType()));
    };
  }

  private Object variant(UnionPlan union) {
    int start = json.position();
    if (!json.open('{', '}')) {
      throw Unusual.INPUT;
    }
    boolean tagIsFirst = union.takeName(json);
    RecordPlan plan = tagIsFirst ? union.takeTag(json) : union.find(json);
    if (plan == null) {
      return unknownVariant(union, start);
    }
    return tagIsFirst
        ? rest(plan, new Object[plan.components], 1L << plan.tag, plan.tag, json.hasMore('}'))
        : record(plan, true);
  }

  private Object unknownVariant(UnionPlan union, int start) {
    if (!tolerant) {
      throw Unusual.INPUT;
    }
    json.leave(start);
    return union.unknown(values.object());
  }

  private Object vocabulary(ValueType type) {
    Object value = json.takeIfIn(VOCABULARY, type.javaType());
    if (value == null) {
      String text = json.string();
      value = type.fromText(text);
      if (type.knownValues().contains(text)) {
        json.addLastStringTo(VOCABULARY, value);
      } else if (!tolerant) {
        throw Unusual.INPUT;
      }
    }
    return value;
  }

  private Long integer() {
    JsonNumber number = json.number();
    if (!number.isLong() || Math.abs(number.doubleValue()) > 0x1p53 - 1) {
      throw Unusual.INPUT;
    }
    return number.longValueExact();
  }

  private <T> List<T> list(ValueType type, Class<T> elementClass) {
    List<T> elements = new ArrayList<>();
    for (boolean more = json.open('[', ']'); more; more = json.hasMore(']')) {
      elements.add(elementClass.cast(value(type.element())));
    }
    return elements;
  }

  private Object record(RecordPlan plan, boolean hasMembers) {
    return rest(plan, new Object[plan.components], 0, -1, hasMembers);
  }

  /**
   * Reads the rest of an object.
   *
   * @param taken one bit for each member that has been read, by its index
   * @param lastTaken the index of the last of those, or -1
   */
  private Object rest(
      RecordPlan plan,
      @Nullable Object[] components,
      long taken,
      int lastTaken,
      boolean hasMembers) {
    @Nullable Object @Nullable [] base = null;
    @Nullable Object @Nullable [] later = null;
    JsonObject.Builder unknown = null;
    int unknownCount = 0;
    long seen = taken;
    int index = lastTaken;
    for (boolean more = hasMembers; more; more = json.hasMore('}')) {
      index = takeName(plan.members, index + 1);
      if (index >= 0 && (seen & (1L << index)) == 0) {
        seen |= 1L << index;
        Field field = plan.members[index].field;
        Object value = member(plan.members[index]);
        if (field.isLater()) {
          later = later == null ? new Object[plan.members.length] : later;
          later[index] = value;
        } else if (field.isInBase() && value != null) {
          base = base == null ? new Object[BASE_FIELDS] : base;
          base[field.component()] = value;
        } else if (field.component() >= 0 && value != null) {
          components[field.component()] = value;
        }
      } else if (index < 0 && (tolerant || plan.shape.isOpen())) {
        unknown = unknown == null ? JsonObject.builder() : unknown;
        unknown.put(unknownName(plan), values.value());
        unknownCount++;
      } else {
        throw Unusual.INPUT;
      }
    }
    JsonObject extensions = unknown == null ? JsonObject.EMPTY : unknown.build();
    if ((plan.required & ~seen) != 0 || extensions.size() != unknownCount) {
      throw Unusual.INPUT;
    }
    if (later != null) {
      extensions = plan.shape.withLaterFields(extensions, later);
    }
    components[components.length - 1] = plan.shape.isEvent() ? base(base, extensions) : extensions;
    return plan.create(components);
  }

  /** A later field's name that was written with escapes must not pass for an unknown one. */
  private String unknownName(RecordPlan plan) {
    String name = values.name();
    Field field = plan.shape.field(name);
    if (field != null && field.isIn(version)) {
      throw Unusual.INPUT;
    }
    return name;
  }

  private static EventBase base(@Nullable Object @Nullable [] fields, JsonObject extensions) {
    if (fields == null) {
      return extensions.isEmpty() ? EventBase.EMPTY : EventBase.EMPTY.withExtensions(extensions);
    }
    return new EventBase(
        (Long) fields[0], (JsonValue) fields[1], (JsonObject) fields[2], extensions);
  }

  /** Tries the names in turn, from the likeliest. Returns the index of the one taken, or -1. */
  private int takeName(Member[] members, int likeliest) {
    int index = likeliest;
    for (int tried = 0; tried < members.length; tried++, index++) {
      index = index == members.length ? 0 : index;
      Member member = members[index];
      if ((!member.later || member.field.isIn(version)) && json.take(member.name)) {
        return index;
      }
    }
    return -1;
  }

  /** No constructor sees a later field, so its bounds are checked here. */
  private static Object checked(Field field, Object value) {
    boolean allowed =
        value instanceof Long number
            ? number >= field.minimum() && number <= field.maximum()
            : value instanceof List<?> list
                ? list.size() >= field.minItems()
                : field.constant() == null || field.constant().equals(value.toString());
    if (!allowed) {
      throw Unusual.INPUT;
    }
    return value;
  }

  private @Nullable Object absent(Member member) {
    if (!(tolerant && member.nullIsRetired) && !(nullsAsAbsent && member.nullCanBeAbsent)) {
      throw Unusual.INPUT;
    }
    json.expectNull();
    return null;
  }

  private @Nullable Object member(Member member) {
    Field field = member.field;
    json.expect(':');
    if (!field.isRequired()) {
      if (!tolerant && !field.isIn(version)) {
        throw Unusual.INPUT;
      }
      if (json.peek() == 'n') {
        return absent(member);
      }
    }
    if (field.isLater()) {
      return checked(field, value(member.type));
    }
    Literal constant = member.constant;
    if (constant == null) {
      return value(member.type);
    }
    if (member.field.accessor() != null) {
      int start = json.position();
      boolean matches = json.take(constant);
      json.rewind(start);
      if (matches) {
        return value(member.type);
      }
    } else if (json.take(constant)) {
      return constant; // Any value will do: there is no component to receive it.
    }
    throw Unusual.INPUT;
  }
}
