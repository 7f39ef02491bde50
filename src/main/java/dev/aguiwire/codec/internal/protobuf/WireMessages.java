package dev.aguiwire.codec.internal.protobuf;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.codec.internal.protobuf.WireField.Kind;
import dev.aguiwire.codec.internal.protobuf.WireField.Presence;
import dev.aguiwire.event.EventBase;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.internal.shape.Field;
import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.internal.shape.Union;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.json.JsonPatchOperation;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.PartSource;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Works out the protobuf message of a record or union from its shape and {@link Protobuf} numbers.
 */
final class WireMessages {
  /** The name of every event's first field. */
  static final String BASE = "baseEvent";

  private static final ClassValue<WireMessage> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected WireMessage computeValue(Class<?> type) {
          WireMessages message = new WireMessages();
          if (type.isRecord()) {
            message.addRecord(Shape.of(type));
          } else {
            message.addUnion(Union.of(type));
          }
          return new WireMessage(List.copyOf(message.fields.values()), message.mapping);
        }
      };

  private final SortedMap<Integer, WireField> fields = new TreeMap<>();
  private JsonMapping mapping = JsonMapping.DIRECT;

  private WireMessages() {}

  static WireMessage of(Class<?> type) {
    return BY_CLASS.get(type);
  }

  private void addRecord(Shape shape) {
    if (shape.isEvent()) {
      add(1, BASE, Kind.MESSAGE, Presence.OPTIONAL, of(EventBase.class));
    } else if (shape.type() == EventBase.class) {
      add(1, "type", Kind.INTEGER, Presence.PLAIN, null);
    }
    for (Field field : shape.fields()) {
      if (!field.isInBase()) {
        addField(shape, field, field.isRequired());
      }
    }
  }

  /** A union is a oneof if its records have numbers, and otherwise one message for them all. */
  private void addUnion(Union union) {
    List<Shape> members = union.members();
    for (Shape member : members) {
      Protobuf arm = member.type().getAnnotation(Protobuf.class);
      if (arm != null) {
        mapping = JsonMapping.UNION;
        String tag = requireNonNull(requireNonNull(member.field(union.discriminator())).constant());
        add(arm.value(), tag, Kind.MESSAGE, Presence.OPTIONAL, of(member.type()));
        continue;
      }
      for (Field field : member.fields()) {
        addField(member, field, members.stream().allMatch(other -> requires(other, field.name())));
      }
    }
    if (union.type() == JsonPatchOperation.class) {
      mapping = JsonMapping.OPERATION;
      WireField op = requireNonNull(fields.remove(1));
      add(op.number(), op.name(), Kind.INTEGER, Presence.PLAIN, null);
    }
  }

  private static boolean requires(Shape shape, String name) {
    Field field = shape.field(name);
    return field != null && field.isRequired();
  }

  private void addField(Shape owner, Field field, boolean required) {
    int number = field.protobufNumber();
    String name = field.name();
    if (field.accessor() == null) {
      if (number > 0) {
        add(number, name, Kind.STRING, Presence.PLAIN, null);
      }
      return;
    }
    Protobuf declared = field.protobuf();
    if (declared == null) {
      throw new IllegalStateException(owner + "." + name + " has no protobuf number");
    }
    ValueType type = field.type();
    switch (type.kind()) {
      case CONTENT -> {
        if (!name.equals("content")) {
          throw new IllegalStateException(name + " needs a JsonMapping for its two forms");
        }
        mapping = JsonMapping.CONTENT;
        add(number, name, Kind.STRING, Presence.OPTIONAL, null);
        add(declared.parts(), JsonMapping.PARTS, type.element(), Presence.OPTIONAL_LIST);
      }
      case LIST, PATCH -> {
        boolean neverAbsent = required || declared.emptyIfAbsent();
        add(number, name, type.element(), neverAbsent ? Presence.LIST : Presence.OPTIONAL_LIST);
      }
      case OBJECT -> {
        String wireName =
            owner.type() == ActivityMessage.class && name.equals("content")
                ? JsonMapping.ACTIVITY
                : name;
        add(
            number,
            wireName,
            declared.asValue() ? Kind.VALUE : Kind.STRUCT,
            Presence.OPTIONAL,
            null);
      }
      case JSON, RECORD -> add(number, name, type, Presence.OPTIONAL);
      case UNION -> addUnionField(number, name, type);
      default -> add(number, name, type, required ? Presence.PLAIN : Presence.OPTIONAL);
    }
  }

  private void addUnionField(int number, String name, ValueType type) {
    if (!name.equals("outcome")) {
      mapping =
          type.javaType() == PartSource.class && name.equals("source")
              ? JsonMapping.MEDIA
              : mapping;
      add(number, name, type, Presence.OPTIONAL);
      return;
    }
    add(number, name, Kind.STRING, Presence.PLAIN, null);
    for (Shape outcome : type.union().members()) {
      for (Field field : outcome.fields()) {
        addField(outcome, field, false);
      }
    }
    mapping = JsonMapping.OUTCOME;
  }

  private void add(int number, String name, ValueType type, Presence presence) {
    Kind kind =
        switch (type.kind()) {
          case STRING, ID, VOCABULARY, POINTER -> Kind.STRING;
          case INTEGER -> Kind.INTEGER;
          case BOOLEAN -> Kind.BOOLEAN;
          case JSON -> Kind.VALUE;
          case OBJECT -> Kind.STRUCT;
          case RECORD, UNION -> Kind.MESSAGE;
          case LIST, PATCH, CONTENT ->
              throw new IllegalStateException(name + " is a list of lists");
        };
    add(number, name, kind, presence, kind == Kind.MESSAGE ? of(type.javaType()) : null);
  }

  private void add(
      int number, String name, Kind kind, Presence presence, @Nullable WireMessage nested) {
    WireField field = new WireField(number, name, kind, presence, nested);
    if (field.isRepeated() && kind != Kind.STRING && kind != Kind.MESSAGE) {
      throw new IllegalStateException("only strings and messages can be repeated, unlike " + name);
    }
    WireField other = fields.put(number, field);
    if (other != null && !(other.name().equals(name) && other.kind() == kind)) {
      throw new IllegalStateException(
          other.name() + " and " + name + " share the number " + number);
    }
  }
}
