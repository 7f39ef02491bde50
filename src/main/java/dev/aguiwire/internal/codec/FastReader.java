package dev.aguiwire.internal.codec;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.codec.RecordPlan.Member;
import dev.aguiwire.internal.shape.Field;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonPatchOperation;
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
  private final JsonCursor json;
  private final ProtocolVersion version;
  private final boolean keepsUnknownMembers;
  private @Nullable TextCache ids;

  public FastReader(Limits limits, ProtocolVersion version, boolean keepsUnknownMembers) {
    this.json = new JsonCursor(limits);
    this.version = version;
    this.keepsUnknownMembers = keepsUnknownMembers;
  }

  /** Makes this reader remember ids, which pays when it reads a whole stream. */
  public FastReader forStream() {
    ids = new TextCache(64);
    return this;
  }

  /** Returns the value that the bytes hold, or null to leave them to the reference path. */
  public @Nullable Object read(byte[] bytes, int offset, int length, ValueType type) {
    json.start(bytes, offset, offset + length);
    try {
      Object value = type.javaType() == Event.class ? DeltaEvents.read(json, ids) : null;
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
      case RECORD -> record(RecordPlan.of(type.javaType()), json.open('{', '}'));
      case UNION -> {
        if (!json.open('{', '}')) {
          throw Unusual.INPUT;
        }
        yield record(UnionPlan.of(type.javaType()).choose(json), true);
      }
    };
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

  private Object record(RecordPlan plan, boolean hasMembers) {
    @Nullable Object[] values = new Object[plan.members.length];
    JsonObject.Builder unknown = null;
    int unknownCount = 0;
    long seen = 0;
    int index = -1;
    for (boolean more = hasMembers; more; more = json.hasMore('}')) {
      index = takeName(plan.members, index + 1);
      if (index >= 0 && values[index] == null) {
        json.expect(':');
        values[index] = member(plan.members[index]);
        seen |= 1L << index;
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
    return plan.shape.create(
        values,
        unknown == null ? JsonObject.EMPTY : JsonCursor.withoutRepeats(unknown, unknownCount));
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
