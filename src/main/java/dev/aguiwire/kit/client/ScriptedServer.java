package dev.aguiwire.kit.client;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.aguiwire.internal.flow.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** The endpoint on loopback that a client under test calls. It plays one turn at a time. */
final class ScriptedServer implements AutoCloseable {
  private static final int LARGEST_REQUEST = 4 << 20;
  private static final int KEPT_REQUESTS = 8;

  private final HttpServer server;
  private final ExecutorService workers = Executors.newCachedThreadPool(Threads.named("agui-kit"));
  private volatile @Nullable ServedTurn current;

  /** A request as it came. */
  static final class ReceivedRequest {
    final String method;
    final String path;
    final Headers headers;
    final byte[] body;

    private ReceivedRequest(HttpExchange http) throws IOException {
      method = http.getRequestMethod();
      path = String.valueOf(http.getRequestURI().getPath());
      headers = http.getRequestHeaders();
      body = http.getRequestBody().readNBytes(LARGEST_REQUEST);
    }

    /** Returns the header's values as one, which is empty if there are none. */
    String header(String name) {
      return String.join(", ", headers.getOrDefault(name, List.of()));
    }
  }

  /** A turn being played, and the requests that have come for it. */
  record ServedTurn(Turn turn, String path, List<ReceivedRequest> requests) {
    List<ReceivedRequest> runs() {
      return requests.stream().filter(request -> request.path.equals(path)).toList();
    }
  }

  ScriptedServer() throws IOException {
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
    server.createContext("/", this::handle);
    server.setExecutor(workers);
    server.start();
  }

  String origin() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Each turn has a path of its own, so that a late request is not taken for the next turn's. */
  ServedTurn expect(String scenario, Turn turn) {
    ServedTurn exchange =
        new ServedTurn(turn, "/" + scenario + "/" + turn.runId, new CopyOnWriteArrayList<>());
    current = exchange;
    return exchange;
  }

  private void handle(HttpExchange http) throws IOException {
    ServedTurn exchange = current;
    ReceivedRequest request = new ReceivedRequest(http);
    if (exchange == null || !request.path.startsWith(exchange.path())) {
      http.sendResponseHeaders(404, -1);
    } else {
      if (exchange.requests().size() < KEPT_REQUESTS) {
        exchange.requests().add(request);
      }
      if (request.path.equals(exchange.path())) {
        new ScriptedResponse(exchange.turn(), request.header("Accept")).send(http);
      } else {
        http.sendResponseHeaders(404, -1);
      }
    }
    http.close();
  }

  @Override
  public void close() {
    server.stop(0);
    workers.shutdownNow();
  }
}
