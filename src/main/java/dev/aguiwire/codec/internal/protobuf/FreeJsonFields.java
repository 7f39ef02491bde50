package dev.aguiwire.codec.internal.protobuf;

/** The field numbers of google.protobuf.Value, Struct and ListValue. */
final class FreeJsonFields {
  static final int NULL = 1;
  static final int NUMBER = 2;
  static final int STRING = 3;
  static final int BOOLEAN = 4;
  static final int STRUCT = 5;
  static final int LIST = 6;

  /** A member of a Struct, or an element of a ListValue. */
  static final int ENTRY = 1;

  static final int ENTRY_KEY = 1;
  static final int ENTRY_VALUE = 2;

  private FreeJsonFields() {}
}
