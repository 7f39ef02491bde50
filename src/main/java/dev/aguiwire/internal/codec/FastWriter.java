package dev.aguiwire.internal.codec;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventBase;
import dev.aguiwire.internal.codec.RecordPlan.Member;
import dev.aguiwire.internal.json.JsonOutput;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.MessageContent;
import java.util.List;

/** Writes model values straight to JSON bytes: those of the {@link Unbinder}'s tree. */
public final class FastWriter {
  private FastWriter() {}

  /**
   * Writes a model value, or a list of them.
   *
   * @throws IllegalArgumentException if the value is not part of the model
   */
  public static void write(Object value, JsonOutput out) {
    if (DeltaEvents.write(value, out)) {
      return;
    }
    if (value instanceof List<?> list) {
      list(list, out);
    } else {
      write(value, ValueType.of(value.getClass()), out);
    }
  }

  private static void write(Object value, ValueType type, JsonOutput out) {
    switch (type.kind()) {
      case STRING, ID, VOCABULARY, POINTER -> out.string(value.toString());
      case INTEGER -> out.number((Long) value);
      case BOOLEAN -> out.raw(value.toString());
      case JSON, OBJECT -> out.value((JsonValue) value);
      case LIST -> list((List<?>) value, out);
      case PATCH -> list(((JsonPatch) value).operations(), out);
      case CONTENT -> {
        MessageContent content = (MessageContent) value;
        write(content instanceof MessageContent.Text ? content.text() : content.parts(), out);
      }
      case RECORD -> record(value, RecordPlan.of(value.getClass()), out);
      case UNION -> {
        ValueType actual = ValueType.of(value.getClass());
        if (actual.kind() == ValueType.Kind.RECORD) {
          write(value, actual, out);
        } else {
          out.value(Unbinder.toJson(value));
        }
      }
    }
  }

  private static void list(List<?> elements, JsonOutput out) {
    out.raw('[');
    for (Object element : elements) {
      write(element, out);
      out.raw(',');
    }
    out.close(']');
  }

  @SuppressWarnings("ReferenceEquality") // An empty base of its own only takes longer.
  private static void record(Object record, RecordPlan plan, JsonOutput out) {
    out.raw('{');
    EventBase base = record instanceof Event event ? event.base() : null;
    for (Member member : plan.members) {
      if (member.field.isInBase() && base == EventBase.EMPTY) {
        break; // The base comes last.
      }
      Object value = member.field.valueIn(record);
      if (value != null) {
        out.raw(member.prefix);
        if (member.field.accessor() != null) {
          write(value, member.type, out);
        }
        out.raw(',');
      }
    }
    out.members(base != null ? base.extensions() : plan.shape.extensionsOf(record)).close('}');
  }
}
