package dev.aguiwire.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;

/** A request whose every byte is the test's choice. A character stands for one byte. */
final class RawCall implements AutoCloseable {
  static final String INPUT =
      "{\"threadId\":\"t\", \"runId\":\"r\",\"protocolVersion\":\"1.0\",\"messages\":[]}";

  private final Socket socket;

  RawCall(URI server, String request) throws IOException {
    socket = new Socket(server.getHost(), server.getPort());
    socket.setSoTimeout(40_000);
    write(request);
  }

  static RawCall post(URI server, String body, String... headers) throws IOException {
    return new RawCall(server, request("POST /", body, headers));
  }

  static String request(String methodAndTarget, String body, String... headers) {
    StringBuilder head = new StringBuilder(methodAndTarget + " HTTP/1.1\r\n");
    for (String header : headers) {
      head.append(header).append("\r\n");
    }
    return head + "Content-Length: " + body.length() + "\r\n\r\n" + body;
  }

  void write(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(ISO_8859_1));
  }

  void readThrough(String end) throws IOException {
    StringBuilder read = new StringBuilder();
    while (read.indexOf(end) < 0) {
      int next = socket.getInputStream().read();
      if (next < 0) {
        throw new AssertionError("expected '" + end + "' in:\n" + read);
      }
      read.append((char) next);
    }
  }

  /** Reads the rest of the response, and closes. */
  String rest() throws IOException {
    try (socket) {
      return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
