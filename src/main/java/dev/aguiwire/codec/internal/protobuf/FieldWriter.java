package dev.aguiwire.codec.internal.protobuf;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A writer of nested protobuf fields. A message's length comes before its content, so the content
 * is described twice: once to measure and once to write.
 */
final class FieldWriter {
  /** Null while measuring. */
  private @Nullable CodedOutputStream out;

  /** The length of each message, in the order they begin. While one is measured, its start. */
  private int[] lengths = new int[8];

  private int begun;
  private int size;

  private FieldWriter() {}

  static byte[] write(Consumer<FieldWriter> content) {
    FieldWriter writer = new FieldWriter();
    content.accept(writer);
    byte[] bytes = new byte[writer.size];
    writer.out = CodedOutputStream.newInstance(bytes);
    writer.begun = 0;
    content.accept(writer);
    return bytes;
  }

  /** Begins a message, and returns what to give to {@link #end}. */
  int begin(int number) {
    int message = begun++;
    if (message == lengths.length) {
      lengths = Arrays.copyOf(lengths, 2 * message);
    }
    put(
        CodedOutputStream.computeTagSize(number),
        to -> {
          to.writeTag(number, WireFormat.WIRETYPE_LENGTH_DELIMITED);
          to.writeUInt32NoTag(lengths[message]);
        });
    if (out == null) {
      lengths[message] = size;
    }
    return message;
  }

  void end(int message) {
    if (out == null) {
      lengths[message] = size - lengths[message];
      size = Math.addExact(size, CodedOutputStream.computeUInt32SizeNoTag(lengths[message]));
    }
  }

  void integer(int number, long value) {
    put(CodedOutputStream.computeInt64Size(number, value), to -> to.writeInt64(number, value));
  }

  void real(int number, double value) {
    put(CodedOutputStream.computeDoubleSize(number, value), to -> to.writeDouble(number, value));
  }

  void string(int number, String value) {
    byte[] utf8 = wellFormed(value).getBytes(UTF_8);
    put(
        CodedOutputStream.computeByteArraySize(number, utf8),
        to -> to.writeByteArray(number, utf8));
  }

  /** Java would write a lone surrogate as a question mark, which passes for real text. */
  private static String wellFormed(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        StringBuilder fixed = new StringBuilder(text.length());
        text.codePoints()
            .map(point -> Character.getType(point) == Character.SURROGATE ? 0xFFFD : point)
            .forEach(fixed::appendCodePoint);
        return fixed.toString();
      }
    }
    return text;
  }

  private interface Write {
    void to(CodedOutputStream out) throws IOException;
  }

  private void put(int length, Write write) {
    if (out == null) {
      size = Math.addExact(size, length);
      return;
    }
    try {
      write.to(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
