package dev.aguiwire.internal.codec;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventBase;
import dev.aguiwire.internal.codec.RecordPlan.Member;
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

  private final JsonCursor json;
  private final ProtocolVersion version;
  private final boolean keepsUnknownMembers;
  private @Nullable TextCache ids;
  private @Nullable RepeatedDelta repeated;
  private boolean sawBase;

  /** A producer that stamps one event stamps the next, which the delta path would read in vain. */
  private boolean expectsBareEvent = true;

  public FastReader(Limits limits, ProtocolVersion version, boolean keepsUnknownMembers) {
    this.json = new JsonCursor(limits);
    this.version = version;
    this.keepsUnknownMembers = keepsUnknownMembers;
  }

  /** Makes this reader remember ids, which pays when it reads a whole stream. */
  public FastReader forStream() {
    ids = new TextCache(64);
    repeated = new RepeatedDelta();
    return this;
  }

  /** Returns the value that the bytes hold, or null to leave them to the reference path. */
  public @Nullable Object read(byte[] bytes, int offset, int length, ValueType type) {
    json.start(bytes, offset, offset + length);
    sawBase = false;
    try {
      boolean isEvent = type.javaType() == Event.class;
      Object value = isEvent && expectsBareEvent ? delta(bytes, offset, offset + length) : null;
      if (value == null) {
        json.rewind(offset);
        value = value(type);
        expectsBareEvent = !sawBase;
      }
      return json.isAtEnd() ? value : null;
    } catch (Unusual | IllegalArgumentException leftToTheBinder) {
      return null;
    } finally {
      json.release();
    }
  }

  private @Nullable Event delta(byte[] bytes, int from, int end) {
    Event event = repeated == null ? null : repeated.read(json, bytes, from, end);
    if (event == null) {
      json.rewind(from);
      event = DeltaEvents.read(json, ids);
      if (event != null && repeated != null) {
        repeated.remember(event, bytes, from, json.lastStringAt());
      }
    }
    return event;
  }

  private Object value(ValueType type) {
    return switch (type.kind()) {
      case STRING -> json.string();
      case ID -> ids == null ? type.fromText(json.string()) : json.text(type, ids);
      case POINTER -> type.fromText(json.string());
      case VOCABULARY -> vocabulary(type);
      case INTEGER -> integer();
      case BOOLEAN -> json.bool();
      case JSON -> json.value();
      case OBJECT -> json.object();
      case LIST -> list(type, Object.class);
      case PATCH -> JsonPatch.of(list(type, JsonPatchOperation.class));
      case CONTENT ->
          json.peek() == '"'
              ? MessageContent.of(json.string())
              : MessageContent.of(list(type, ContentPart.class));
      case RECORD -> record(RecordPlan.of(type.javaType()), json.open('{', '}'), -1);
      case UNION -> variant(UnionPlan.of(type.javaType()));
    };
  }

  private Object variant(UnionPlan union) {
    if (!json.open('{', '}')) {
      throw Unusual.INPUT;
    }
    if (!union.takeName(json)) {
      return record(union.find(json), true, -1);
    }
    RecordPlan plan = union.takeTag(json);
    return record(plan, json.hasMore('}'), plan.tag);
  }

  private Object vocabulary(ValueType type) {
    String text = json.word();
    if (!type.knownValues().contains(text)) {
      throw Unusual.INPUT;
    }
    return type.fromText(text);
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

  /**
   * Reads the rest of an object, of which the member at {@code taken}, unless -1, has been read.
   */
  private Object record(RecordPlan plan, boolean hasMembers, int taken) {
    @Nullable Object[] components = new Object[plan.components];
    @Nullable Object @Nullable [] base = null;
    JsonObject.Builder unknown = null;
    int unknownCount = 0;
    long seen = taken < 0 ? 0 : 1L << taken;
    int index = taken;
    for (boolean more = hasMembers; more; more = json.hasMore('}')) {
      index = takeName(plan.members, index + 1);
      if (index >= 0 && (seen & (1L << index)) == 0) {
        seen |= 1L << index;
        Field field = plan.members[index].field;
        Object value = member(plan.members[index]);
        if (field.isInBase()) {
          base = base == null ? new Object[BASE_FIELDS] : base;
          base[field.component()] = value;
          sawBase = true;
        } else if (field.component() >= 0) {
          components[field.component()] = value;
        }
      } else if (index < 0 && (keepsUnknownMembers || plan.shape.isOpen())) {
        unknown = unknown == null ? JsonObject.builder() : unknown;
        unknown.put(json.name(), json.value());
        unknownCount++;
      } else {
        throw Unusual.INPUT;
      }
    }
    if ((plan.required & ~seen) != 0) {
      throw Unusual.INPUT;
    }
    JsonObject extensions =
        unknown == null ? JsonObject.EMPTY : JsonCursor.withoutRepeats(unknown, unknownCount);
    components[components.length - 1] = plan.shape.isEvent() ? base(base, extensions) : extensions;
    return plan.create(components);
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
      if (json.take(members[index].name)) {
        return index;
      }
    }
    return -1;
  }

  private Object member(Member member) {
    Field field = member.field;
    json.expect(':');
    int first = json.peek();
    if (!field.isRequired() && (first == 'n' || !(keepsUnknownMembers || field.isIn(version)))) {
      throw Unusual.INPUT;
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
