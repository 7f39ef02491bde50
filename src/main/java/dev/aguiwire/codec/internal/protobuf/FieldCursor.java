package dev.aguiwire.codec.internal.protobuf;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import dev.aguiwire.codec.SyntaxException;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A walk over the fields of one message. Protobuf merges a message that is given several times,
 * which is the same as reading the pieces one after another, so a message is a list of slices.
 */
final class FieldCursor {
  @SuppressWarnings("ArrayRecordComponent") // A view of the frame, never compared or kept.
  record Slice(byte[] bytes, int offset, int length) {}

  private final Iterator<Slice> rest;
  private Slice piece;
  private CodedInputStream in;
  private int tag;
  private long scalar;
  private int length;

  /** Starts before the first field of a message, given in at least one piece. */
  FieldCursor(List<Slice> pieces) {
    rest = pieces.iterator();
    piece = rest.next();
    in = open(piece);
  }

  private static CodedInputStream open(Slice piece) {
    return CodedInputStream.newInstance(piece.bytes, piece.offset, piece.length);
  }

  /** Moves to the next field and reads past it, or returns false at the end. */
  boolean next() {
    try {
      while (in.isAtEnd()) {
        if (!rest.hasNext()) {
          return false;
        }
        piece = rest.next();
        in = open(piece);
      }
      tag = in.readTag();
      switch (wireType()) {
        case WireFormat.WIRETYPE_VARINT -> scalar = in.readRawVarint64();
        case WireFormat.WIRETYPE_FIXED64 -> scalar = in.readFixed64();
        case WireFormat.WIRETYPE_LENGTH_DELIMITED -> {
          length = in.readRawVarint32();
          in.skipRawBytes(length);
        }
        default -> {
          if (!in.skipField(tag)) {
            throw malformed(null);
          }
        }
      }
      return true;
    } catch (IOException e) {
      throw malformed(e);
    }
  }

  private static SyntaxException malformed(@Nullable IOException cause) {
    SyntaxException failure =
        new SyntaxException(
            "a protobuf message",
            "bytes that do not divide into fields",
            "the stream is damaged, or a frame's length is wrong");
    if (cause != null) {
      failure.addSuppressed(cause);
    }
    return failure;
  }

  int number() {
    return WireFormat.getTagFieldNumber(tag);
  }

  int wireType() {
    return WireFormat.getTagWireType(tag);
  }

  boolean isDelimited() {
    return wireType() == WireFormat.WIRETYPE_LENGTH_DELIMITED;
  }

  /** Returns the bits of a varint or of a 64-bit field. */
  long scalar() {
    return scalar;
  }

  /** Returns the content of a delimited field. */
  Slice slice() {
    return new Slice(piece.bytes, start(), length);
  }

  /**
   * Returns a delimited field as text. As on the JSON wire, bytes that are not UTF-8 are U+FFFD.
   */
  String string() {
    return new String(piece.bytes, start(), length, UTF_8);
  }

  private int start() {
    return piece.offset + in.getTotalBytesRead() - length;
  }
}
