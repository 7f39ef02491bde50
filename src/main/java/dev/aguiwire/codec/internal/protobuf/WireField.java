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
