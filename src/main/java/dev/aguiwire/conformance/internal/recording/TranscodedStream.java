package dev.aguiwire.conformance.internal.recording;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/**
 * UTF-16 or UTF-32 text as UTF-8 with LF line endings. The shell that changed the encoding wrote
 * the line endings too, so they say nothing about the producer.
 */
final class TranscodedStream extends BlockStream {
  private final Reader text;
  private final char[] characters = new char[8192];
  private ByteBuffer encoded = ByteBuffer.allocate(0);
  private String heldBack = "";

  TranscodedStream(InputStream in, Charset charset) {
    this.text = new InputStreamReader(in, charset);
  }

  @Override
  int readBlock(byte[] target, int offset, int length) throws IOException {
    while (!encoded.hasRemaining()) {
      int count = text.read(characters);
      if (count < 0 && heldBack.isEmpty()) {
        return -1;
      }
      String block = heldBack + String.valueOf(characters, 0, Math.max(count, 0));
      char last = block.charAt(block.length() - 1);
      boolean halfOfAPair = count > 0 && (last == '\r' || Character.isHighSurrogate(last));
      int end = halfOfAPair ? block.length() - 1 : block.length();
      heldBack = block.substring(end);
      encoded = StandardCharsets.UTF_8.encode(block.substring(0, end).replace("\r\n", "\n"));
    }
    int count = Math.min(length, encoded.remaining());
    encoded.get(target, offset, count);
    return count;
  }
}
