package dev.aguiwire.codec.internal.protobuf;

import java.util.List;

/**
 * A protobuf message.
 *
 * @param fields all its fields, in rising order of number
 * @param mapping how its JSON object differs from one member for each field
 */
record WireMessage(List<WireField> fields, JsonMapping mapping) {

  /** Returns the index of the field with a number, or -1. */
  int indexOf(int number) {
    for (int i = Math.min(number, fields.size()) - 1; i >= 0; i--) {
      if (fields.get(i).number() == number) {
        return i;
      }
    }
    return -1;
  }
}
