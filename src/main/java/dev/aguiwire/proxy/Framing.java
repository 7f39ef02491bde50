package dev.aguiwire.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How an HTTP/1 body ends (RFC 9112, section 6.3).
 *
 * @param length its bytes, or -1 if chunks or the connection's end say where it ends
 */
record Framing(boolean chunked, long length) {
  private static final Framing EMPTY = new Framing(false, 0);
  private static final Framing CHUNKS = new Framing(true, -1);
  private static final Framing UNTIL_CLOSED = new Framing(false, -1);
  private static final Pattern CHUNK_SIZE =
      Pattern.compile("(\\p{XDigit}{1,15})[ \\t]*(;[^\\r]*)?\\r?\\n");

  static Framing ofRequest(Head request) throws ProtocolException {
    return declared(request, EMPTY);
  }

  static Framing ofResponse(Head response, Head request) throws ProtocolException {
    int status = response.status();
    boolean empty = status == 204 || status == 304 || request.method().equals("HEAD");
    return empty ? EMPTY : declared(response, UNTIL_CLOSED);
  }

  private static Framing declared(Head head, Framing otherwise) throws ProtocolException {
    List<String> codings = head.items("Transfer-Encoding");
    List<String> lengths = head.items("Content-Length").stream().distinct().toList();
    if (codings.isEmpty() && lengths.isEmpty()) {
      return otherwise;
    } else if (codings.equals(List.of("chunked")) && lengths.isEmpty()) {
      return CHUNKS;
    } else if (codings.isEmpty() && lengths.size() == 1 && lengths.get(0).matches("\\d{1,18}")) {
      return new Framing(false, Long.parseLong(lengths.get(0)));
    }
    throw new ProtocolException(
        "Content-Length and Transfer-Encoding do not say where the body ends");
  }

  boolean endsWithConnection() {
    return equals(UNTIL_CLOSED);
  }

  /**
   * Passes one body on, each piece as soon as it has come.
   *
   * @param wire gets the bytes as they came, the sizes of chunks included
   * @param content gets the body alone
   * @throws IOException if it breaks off
   */
  void copy(InputStream in, OutputStream wire, OutputStream content) throws IOException {
    byte[] buffer = new byte[16 * 1024];
    if (!chunked) {
      copy(in, length, buffer, wire, content);
      return;
    }
    for (long size; (size = chunkSize(copyLine(in, wire))) > 0; ) {
      copy(in, size, buffer, wire, content);
      if (!copyLine(in, wire).isBlank()) {
        throw new ProtocolException("a chunk is longer than its size says");
      }
    }
    while (!copyLine(in, wire).isBlank()) {
      // A trailer.
    }
  }

  private static void copy(
      InputStream in, long size, byte[] buffer, OutputStream wire, OutputStream content)
      throws IOException {
    for (long left = size < 0 ? Long.MAX_VALUE : size; left > 0; ) {
      int count = in.read(buffer, 0, (int) Math.min(left, buffer.length));
      if (count < 0 && size < 0) {
        return;
      } else if (count < 0) {
        throw new EOFException("the connection was closed");
      }
      wire.write(buffer, 0, count);
      content.write(buffer, 0, count);
      left -= count;
    }
  }

  private static String copyLine(InputStream in, OutputStream wire) throws IOException {
    String line = Head.readLine(in, Head.MAX_BYTES);
    wire.write(line.getBytes(ISO_8859_1));
    return line;
  }

  private static long chunkSize(String line) throws ProtocolException {
    Matcher size = CHUNK_SIZE.matcher(line);
    if (!size.matches()) {
      throw new ProtocolException("a chunk does not begin with its size");
    }
    return Long.parseLong(size.group(1), 16);
  }
}
