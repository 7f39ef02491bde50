package dev.aguiwire.internal.shape;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.MessageContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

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
    JsonObject extensions = shape.extensionsOf(record);
    if (!extensions.isEmpty() && isInExtensions(extensions, shape, version)) {
      return true;
    }
    for (Field field : shape.fields()) {
      if (!field.isLater() && (!field.isIn(version) || canHoldUnknown(field.type()))) {
        Object value = field.valueIn(record);
        if (value != null && (!field.isIn(version) || isIn(value, version))) {
          return true;
        }
      }
    }
    return false;
  }

  /** No constructor has checked a later field, so one that is malformed counts too. */
  private static boolean isInExtensions(
      JsonObject extensions, Shape shape, ProtocolVersion version) {
    for (Map.Entry<String, JsonValue> member : extensions.members().entrySet()) {
      Field field = shape.field(member.getKey());
      if (field != null && field.isIn(version)) {
        List<Problem> problems = new ArrayList<>(0);
        new Binding(Binder.DEFAULT.withVersion(version), problems::add)
            .judgeLater(member.getValue(), shape, field);
        if (!problems.isEmpty()) {
          return true;
        }
      } else if (!shape.isOpen()) {
        return true;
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
