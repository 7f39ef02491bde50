package dev.aguiwire.codec.internal.protobuf;

import com.google.protobuf.WireFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A field of a protobuf message, under the name of its JSON member.
 *
 * @param nested the field's message, if its kind is {@link Kind#MESSAGE}
 */
record WireField(
    int number, String name, Kind kind, Presence presence, @Nullable WireMessage nested) {

  enum Kind {
    STRING,
    INTEGER,
    BOOLEAN,
    /** Any JSON, as a google.protobuf.Value. */
    VALUE,
    /** Any JSON object, as a google.protobuf.Struct. */
    STRUCT,
    MESSAGE
  }

  enum Presence {
    /** An empty string or a zero is not written, and is what absence reads as. */
    PLAIN,
    OPTIONAL,
    /** An array that reads as empty when it has no entries. */
    LIST,
    /** An array that reads as absent when it has no entries. */
    OPTIONAL_LIST
  }

  static WireField plain(int number, String name) {
    return of(number, name, Kind.STRING, Presence.PLAIN);
  }

  static WireField optional(int number, String name) {
    return optional(number, name, Kind.STRING);
  }

  static WireField optional(int number, String name, Kind kind) {
    return of(number, name, kind, Presence.OPTIONAL);
  }

  static WireField of(int number, String name, Kind kind, Presence presence) {
    return new WireField(number, name, kind, presence, null);
  }

  static WireField message(int number, String name, WireMessage nested) {
    return new WireField(number, name, Kind.MESSAGE, Presence.OPTIONAL, nested);
  }

  static WireField list(int number, String name, WireMessage nested) {
    return new WireField(number, name, Kind.MESSAGE, Presence.LIST, nested);
  }

  static WireField optionalList(int number, String name, WireMessage nested) {
    return new WireField(number, name, Kind.MESSAGE, Presence.OPTIONAL_LIST, nested);
  }

  WireMessage message() {
    return Objects.requireNonNull(nested);
  }

  boolean isRepeated() {
    return presence == Presence.LIST || presence == Presence.OPTIONAL_LIST;
  }

  int wireType() {
    return kind == Kind.INTEGER || kind == Kind.BOOLEAN
        ? WireFormat.WIRETYPE_VARINT
        : WireFormat.WIRETYPE_LENGTH_DELIMITED;
  }
}
