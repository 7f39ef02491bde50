package dev.aguiwire.codec.internal.protobuf;

import java.util.List;

/**
 * A protobuf message.
 *
 * @param fields all its fields, numbered from 1 without a gap
 * @param mapping how its JSON object differs from one member for each field
 */
record WireMessage(List<WireField> fields, JsonMapping mapping) {

  WireMessage {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).number() != i + 1) {
        throw new IllegalArgumentException(fields.get(i).name() + " is out of order");
      }
    }
  }

  static WireMessage of(WireField... fields) {
    return of(JsonMapping.DIRECT, fields);
  }

  static WireMessage of(JsonMapping mapping, WireField... fields) {
    return new WireMessage(List.of(fields), mapping);
  }
}
