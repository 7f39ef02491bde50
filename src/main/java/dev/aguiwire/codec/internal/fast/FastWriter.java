package dev.aguiwire.codec.internal.fast;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.internal.fast.RecordPlan.Member;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventBase;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.JsonOutput;
import dev.aguiwire.message.MessageContent;
import java.util.List;

/** Writes model values straight to JSON bytes: those of the {@link Unbinder}'s tree. */
public final class FastWriter {
  private static final byte[] TIMESTAMP = "\"timestamp\":".getBytes(UTF_8);

  private final DeltaEvents deltas = new DeltaEvents();

  /** Writes the next event of a stream. One thread at a time may call it. */
  public void event(Event event, JsonOutput out) {
    if (!deltas.write(event, out)) {
      byClass(event, out);
    }
  }

  /**
   * Writes a model value, or a list of them.
   *
   * @throws IllegalArgumentException if the value is not part of the model
   */
  public static void write(Object value, JsonOutput out) {
    if (!new DeltaEvents().write(value, out)) {
      byClass(value, out);
    }
  }

  private static void byClass(Object value, JsonOutput out) {
    RecordPlan plan = RecordPlan.known(value.getClass());
    if (plan != null) {
      record(value, plan, out);
    } else if (value instanceof List<?> list) {
      list(list, out);
    } else {
      write(value, ValueType.of(value.getClass()), out);
    }
  }

  private static void write(Object value, ValueType type, JsonOutput out) {
    switch (type.kind()) {
      case STRING -> out.string((String) value);
      case ID, VOCABULARY, POINTER -> out.string(value.toString());
      case INTEGER -> out.number((Long) value);
      case BOOLEAN -> out.raw(value.toString());
      case JSON, OBJECT -> out.value((JsonValue) value);
      case LIST -> list((List<?>) value, out);
      case PATCH -> list(((JsonPatch) value).operations(), out);
      case CONTENT -> {
        if (value instanceof MessageContent.Text text) {
          out.string(text.text());
        } else {
          list(((MessageContent) value).parts(), out);
        }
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
      byClass(element, out);
      out.raw(',');
    }
    out.close(']');
  }

  private static void record(Object record, RecordPlan plan, JsonOutput out) {
    out.raw('{');
    for (Member member : plan.ownMembers) {
      Object value = member.field.valueIn(record);
      if (value != null) {
        out.raw(member.prefix);
        if (member.field.accessor() != null) {
          write(value, member.type, out);
        }
        out.raw(',');
      }
    }
    if (plan.shape.isEvent()) {
      endEvent(((Event) record).base(), out);
    } else {
      out.members(plan.shape.extensionsOf(record)).close('}');
    }
  }

  /** Writes what every event can carry, and closes the event. */
  static void endEvent(EventBase base, JsonOutput out) {
    if (base.timestamp() != null) {
      out.raw(TIMESTAMP).number(base.timestamp()).raw(',');
    }
    if (base.rawEvent() != null) {
      out.member("rawEvent", base.rawEvent());
    }
    if (base.metadata() != null) {
      out.member("metadata", base.metadata());
    }
    out.members(base.extensions()).close('}');
  }
}
