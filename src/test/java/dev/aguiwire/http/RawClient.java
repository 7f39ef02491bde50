package dev.aguiwire.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;

/** One POST whose every byte, and the time of its sending, is the test's choice. */
final class RawClient implements AutoCloseable {
  private final Socket socket;
  private final BufferedReader in;

  /** Connects and sends the head. */
  RawClient(URI url, long contentLength) throws IOException {
    socket = new Socket(url.getHost(), url.getPort());
    socket.setSoTimeout(30_000);
    socket.setTcpNoDelay(true);
    in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    send(
        "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
            .formatted(url.getPath(), contentLength));
  }

  /** Sends a whole request before it reads anything, as simple clients do. */
  static RawClient posting(URI url, String body) throws IOException {
    RawClient client = new RawClient(url, body.getBytes(UTF_8).length);
    client.send(body);
    return client;
  }

  void send(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
  }

  /** Sends a space every few milliseconds, on another thread, until the connection is gone. */
  RawClient trickling() {
    new Thread(
            () -> {
              try {
                while (true) {
                  send(" ");
                  Thread.sleep(10);
                }
              } catch (IOException | InterruptedException closed) {
                // That is what the test waits for.
              }
            })
        .start();
    return this;
  }

  int status() throws IOException {
    return Integer.parseInt(readUntil("HTTP/1.1 ").substring(9, 12));
  }

  /** Reads up to the first line with this text, and returns that line. */
  String readUntil(String text) throws IOException {
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      if (line.contains(text)) {
        return line;
      }
    }
    throw new AssertionError("the response ended without " + text);
  }

  /** Returns when the server has closed the connection, and throws if it does not. */
  void awaitClose() throws IOException {
    try {
      socket.getInputStream().transferTo(OutputStream.nullOutputStream());
    } catch (SocketException reset) {
      // Closing on unread bytes looks like this.
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
