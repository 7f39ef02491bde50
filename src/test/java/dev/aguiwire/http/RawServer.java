package dev.aguiwire.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A loopback server whose every byte is the test's choice. It closes after each answer. */
public final class RawServer implements AutoCloseable {
  public static final String STARTED =
      "data:"
          + " {\"type\":\"RUN_STARTED\",\"threadId\":\"t\",\"runId\":\"r\",\"protocolVersion\":\"1.0\"}\n\n";
  public static final String HELLO =
      """
      data: {"type":"TEXT_MESSAGE_START","messageId":"a","role":"assistant"}

      data: {"type":"TEXT_MESSAGE_CONTENT","messageId":"a","delta":"Hello"}

      data: {"type":"TEXT_MESSAGE_END","messageId":"a"}

      """;
  public static final String FINISHED =
      "data: {\"type\":\"RUN_FINISHED\",\"threadId\":\"t\",\"runId\":\"r\"}\n\n";

  /** Answers one request. */
  public interface Script {
    void answer(Peer peer) throws Exception;
  }

  /** A request as it came, and the way back. */
  public record Peer(String head, String body, Socket socket) {
    public String method() {
      return head.substring(0, head.indexOf(' '));
    }

    public void write(String text) throws IOException {
      socket.getOutputStream().write(text.getBytes(UTF_8));
    }

    public void respond(int status, String type, String text, String... headers)
        throws IOException {
      String more = Stream.of(headers).map(line -> line + "\r\n").collect(Collectors.joining());
      write(
          "HTTP/1.1 %d X\r\nConnection: close\r\nContent-Type: %s\r\nContent-Length: %d\r\n%s\r\n%s"
              .formatted(status, type, text.getBytes(UTF_8).length, more, text));
    }

    public void beginStream() throws IOException {
      write("HTTP/1.1 200 OK\r\nConnection: close\r\n");
      write("Content-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n");
    }

    /** Sends a chunk. An empty one ends the response cleanly. */
    public void chunk(String text) throws IOException {
      write(Integer.toHexString(text.getBytes(UTF_8).length) + "\r\n" + text + "\r\n");
    }

    public void awaitDisconnect() throws IOException {
      socket.getInputStream().readAllBytes();
    }

    /** Passes the request on, and at most so many bytes of the answer back. */
    public void relay(URI target, int maxBytes) throws IOException {
      try (Socket upstream = new Socket(target.getHost(), target.getPort())) {
        String request = head.replaceFirst("\r\n", "\r\nConnection: close\r\n") + body;
        upstream.getOutputStream().write(request.getBytes(UTF_8));
        byte[] buffer = new byte[512];
        for (int left = maxBytes, count; left > 0; left -= count) {
          count = upstream.getInputStream().read(buffer, 0, Math.min(left, buffer.length));
          if (count < 0) {
            return;
          }
          socket.getOutputStream().write(buffer, 0, count);
        }
      }
    }
  }

  private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Peer> requests = new CopyOnWriteArrayList<>();

  public RawServer(Script script) throws IOException {
    threads.execute(() -> accept(script));
  }

  /** Returns a server that answers every request with this SSE text. */
  public static RawServer streaming(String sse) throws IOException {
    return new RawServer(peer -> peer.respond(200, "text/event-stream", sse));
  }

  /** Returns a server that sends this SSE text and then drops the connection. */
  public static RawServer cuttingAfter(String sse) throws IOException {
    return new RawServer(
        peer -> {
          peer.beginStream();
          peer.chunk(sse);
        });
  }

  /** Returns the URL of a server that has just been closed. */
  public static URI closedUri() throws IOException {
    RawServer server = new RawServer(peer -> {});
    server.close();
    return server.uri();
  }

  public URI uri() {
    return URI.create("http://127.0.0.1:" + listener.getLocalPort() + "/agent");
  }

  public List<Peer> requests() {
    return requests;
  }

  private void accept(Script script) {
    try {
      while (true) {
        Socket socket = listener.accept();
        threads.execute(() -> serve(socket, script));
      }
    } catch (IOException | RejectedExecutionException closed) {
      // That is how the server stops.
    }
  }

  private void serve(Socket socket, Script script) {
    try (socket) {
      socket.setTcpNoDelay(true);
      InputStream in = new BufferedInputStream(socket.getInputStream());
      StringBuilder head = new StringBuilder();
      for (int next; head.indexOf("\r\n\r\n") < 0 && (next = in.read()) >= 0; ) {
        head.append((char) next);
      }
      Matcher length = Pattern.compile("(?i)content-length: (\\d+)").matcher(head);
      byte[] body = in.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
      Peer peer = new Peer(head.toString(), new String(body, UTF_8), socket);
      requests.add(peer);
      script.answer(peer);
    } catch (Exception gone) {
      // Clients leave when they like; the tests assert on what the client saw.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Peer peer : requests) {
      peer.socket().close();
    }
    threads.shutdownNow();
  }
}
