package dev.aguiwire.internal.shape;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.message.MessageContent;
import java.util.List;

/** Tells, without building any JSON, whether a model value has anything to strip. */
public final class UnknownMaterial {
  private UnknownMaterial() {}

  /** Returns whether the value, or a list of them, holds anything that the version lacks. */
  public static boolean isIn(Object value, ProtocolVersion version) {
    if (value instanceof List<?> list) {
      for (Object element : list) {
        if (isIn(element, version)) {
          return true;
        }
      }
      return false;
    }
    ValueType type = ValueType.of(value.getClass());
    return switch (type.kind()) {
      case VOCABULARY -> !type.knownValues().contains(value.toString());
      case PATCH -> isIn(((JsonPatch) value).operations(), version);
      case CONTENT -> value instanceof MessageContent.Parts parts && isIn(parts.parts(), version);
      case RECORD -> isInRecord(value, type.shape(), version);
      // A known member of a union is described as a record.
      case UNION -> true;
      default -> false;
    };
  }

  private static boolean isInRecord(Object record, Shape shape, ProtocolVersion version) {
    if (!shape.isOpen() && !shape.extensionsOf(record).isEmpty()) {
      return true;
    }
    for (Field field : shape.fields()) {
      if (!field.isIn(version) || canHoldUnknown(field.type())) {
        Object value = field.valueIn(record);
        if (value != null && (!field.isIn(version) || isIn(value, version))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean canHoldUnknown(ValueType type) {
    return switch (type.kind()) {
      case VOCABULARY, PATCH, CONTENT, LIST, RECORD, UNION -> true;
      default -> false;
    };
  }
}
