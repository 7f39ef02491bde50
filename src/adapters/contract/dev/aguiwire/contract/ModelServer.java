package dev.aguiwire.contract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;

/** A provider on loopback. It has its own sockets, to see a hang-up during a silence. */
public final class ModelServer implements AutoCloseable {
  private final ServerSocket listener;
  private final Queue<Reply> replies = new ConcurrentLinkedQueue<>();
  private final List<JsonValue> requests = new CopyOnWriteArrayList<>();
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  public final Semaphore hangUps = new Semaphore(0);

  public ModelServer() {
    try {
      listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    start(this::accept);
  }

  public String url() {
    return "http://127.0.0.1:" + listener.getLocalPort();
  }

  public void willSend(Reply... next) {
    replies.addAll(List.of(next));
  }

  public List<JsonValue> requests() {
    return requests;
  }

  public JsonValue lastRequest() {
    return requests.get(requests.size() - 1);
  }

  /** Returns the last prompt, with each message as its role and its text. */
  public List<String> prompt() {
    return list(lastRequest(), "/messages").stream()
        .map(message -> text(message, "/role") + ": " + text(message, "/content"))
        .toList();
  }

  public static List<JsonValue> list(JsonValue json, String pointer) {
    return json.find(pointer).orElse(null) instanceof JsonArray array
        ? array.elements()
        : List.of();
  }

  public static String text(JsonValue json, String pointer) {
    JsonValue found = json.find(pointer).orElse(JsonString.of(""));
    return found instanceof JsonString text ? text.value() : found.toString().replace("null", "");
  }

  private static void start(Runnable task) {
    Thread thread = new Thread(task, "model");
    thread.setDaemon(true);
    thread.start();
  }

  private void accept() {
    try {
      while (true) {
        Socket socket = listener.accept();
        sockets.add(socket);
        start(() -> answer(socket));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void answer(Socket socket) {
    try (socket) {
      InputStream in = socket.getInputStream();
      var head = new StringBuilder();
      while (head.indexOf("\r\n\r\n") < 0) {
        head.append(new String(in.readNBytes(1), ISO_8859_1).charAt(0));
      }
      String length =
          head.toString()
              .toLowerCase(Locale.ROOT)
              .replaceAll("(?s).*content-length: *(\\d+).*", "$1");
      requests.add(JsonValue.parse(new String(in.readNBytes(Integer.parseInt(length)), UTF_8)));
      Reply reply = replies.isEmpty() ? Reply.refusal("no reply is scripted") : replies.remove();
      socket.getOutputStream().write(reply.toHttp().getBytes(UTF_8));
      if (reply.repeatMillis() > 0) {
        repeatUntilHangUp(reply, socket);
        hangUps.release();
      }
    } catch (IOException reset) {
      hangUps.release();
    }
  }

  private static void repeatUntilHangUp(Reply reply, Socket socket) throws IOException {
    socket.setSoTimeout(reply.repeatMillis());
    while (true) {
      try {
        if (socket.getInputStream().read() < 0) {
          return;
        }
      } catch (SocketTimeoutException stillThere) {
        socket.getOutputStream().write(reply.again().getBytes(UTF_8));
      }
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
