package dev.aguiwire.http.internal.server;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.sun.net.httpserver.HttpExchange;
import dev.aguiwire.http.EndpointTransport;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.Principal;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * A request on the JDK's HTTP server. That server blocks and has no time-outs, but its channels
 * close when a thread that waits on them is interrupted.
 */
public final class JdkTransport implements EndpointTransport {
  private static final int READ_BYTES = 64 * 1024;
  private static final long READ_NANOS = MILLISECONDS.toNanos(20);

  private interface Transfer {
    void run() throws IOException;
  }

  private final HttpExchange exchange;
  private final @Nullable Runnable drop;
  private final RequestThread thread = new RequestThread();
  private final CompletableFuture<Boolean> disconnected = new CompletableFuture<>();
  private final Set<Thread> blocked = new HashSet<>(2);
  private volatile long unread;
  private volatile boolean bodiless;
  private boolean headSent;
  private int status;
  private long length;
  private boolean aborted;
  private boolean handlerReturned;

  /**
   * Wraps an exchange.
   *
   * @param drop drops the connection after the handler has returned. Without it only an exception
   *     from the handler can, so the handler stays for the whole response.
   */
  JdkTransport(HttpExchange exchange, @Nullable Runnable drop) {
    this.exchange = exchange;
    this.drop = drop;
    boolean chunked = exchange.getRequestHeaders().containsKey("Transfer-Encoding");
    String declared = exchange.getRequestHeaders().getFirst("Content-Length");
    this.unread = chunked ? Long.MAX_VALUE : declared == null ? 0 : Long.parseLong(declared);
  }

  /** Answers a request on a server that is not ours. */
  public static void handle(HttpExchange exchange, Responder responder) throws IOException {
    JdkTransport transport = new JdkTransport(exchange, null);
    var unused = transport.start(responder);
    transport.work();
  }

  CompletionStage<?> start(Responder responder) {
    return responder.answer(this, thread);
  }

  /** Lends the handler's thread to the request, and throws if the connection is to be dropped. */
  void work() throws IOException {
    try {
      thread.work();
    } catch (InterruptedException stopping) {
      abort();
      disconnect();
      Thread.currentThread().interrupt();
    }
    synchronized (this) {
      if (aborted) {
        throw new IOException("the response cannot go on");
      }
      handlerReturned = true;
    }
  }

  void disconnect() {
    disconnected.complete(true);
  }

  @Override
  public void onDisconnect(Runnable action) {
    var unused = disconnected.thenRun(action);
  }

  @Override
  public String method() {
    return exchange.getRequestMethod();
  }

  @Override
  public String path() {
    return exchange.getRequestURI().getRawPath();
  }

  @Override
  public String subpath() {
    String path = exchange.getRequestURI().getPath();
    return path.substring(Math.min(path.length(), exchange.getHttpContext().getPath().length()));
  }

  @Override
  public @Nullable String query() {
    return exchange.getRequestURI().getRawQuery();
  }

  @Override
  public List<String> headers(String name) {
    List<String> values = exchange.getRequestHeaders().get(name);
    return values == null ? List.of() : values;
  }

  @Override
  public @Nullable Principal principal() {
    return exchange.getPrincipal();
  }

  /** Another thread reads, so that this one can answer a client that has fallen silent. */
  @Override
  public CompletionStage<@Nullable ByteBuffer> read() {
    CompletableFuture<@Nullable ByteBuffer> next = new CompletableFuture<>();
    if (unread <= 0) {
      next.complete(null);
      return next;
    }
    Workers.REQUESTS.execute(
        () -> {
          try {
            ByteBuffer piece = ByteBuffer.allocate((int) Math.min(unread, READ_BYTES));
            blocking(() -> fill(piece));
            next.complete(piece.flip().hasRemaining() ? piece : null);
          } catch (IOException | RuntimeException | Error failure) {
            next.completeExceptionally(failure);
          }
        });
    return next;
  }

  /** The server gives 8 KB at a time, which is too little to be worth a change of threads. */
  private void fill(ByteBuffer piece) throws IOException {
    InputStream in = exchange.getRequestBody();
    long start = System.nanoTime();
    long left = unread;
    do {
      int count = in.read(piece.array(), piece.arrayOffset() + piece.position(), piece.remaining());
      left = count < 0 ? 0 : left - count;
      piece.position(piece.position() + Math.max(count, 0));
    } while (left > 0 && piece.hasRemaining() && System.nanoTime() - start < READ_NANOS);
    unread = left;
  }

  @Override
  public void begin(int status, Map<String, List<String>> headers) {
    headers.forEach(
        (name, values) -> values.forEach(value -> exchange.getResponseHeaders().add(name, value)));
    boolean stream = status != 204 && !headers.containsKey("Content-Length");
    this.status = status;
    this.length = Long.parseLong(headers.getOrDefault("Content-Length", List.of("0")).get(0));
    bodiless = !stream && (length == 0 || method().equals("HEAD"));
    if (stream) {
      // This server closes spare idle connections unannounced, and a POST that meets one is not
      // repeated.
      exchange.getResponseHeaders().set("Connection", "close");
      if (drop != null) {
        thread.release();
      }
    }
  }

  /** A head with no body waits for the end, because the server closes the exchange with it. */
  private void sendHead() throws IOException {
    if (!headSent) {
      headSent = true;
      exchange.sendResponseHeaders(status, bodiless ? -1 : length);
    }
  }

  @Override
  public CompletionStage<?> write(ByteBuffer bytes) {
    try {
      blocking(
          () -> {
            sendHead();
            OutputStream out = exchange.getResponseBody();
            out.write(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
            out.flush();
          });
      return completedFuture(true);
    } catch (IOException gone) {
      return failedFuture(gone);
    }
  }

  @Override
  public void end() {
    try {
      blocking(
          () -> {
            sendHead();
            exchange.close();
          });
      thread.release();
    } catch (IOException gone) {
      abort();
    }
  }

  @Override
  public synchronized void abort() {
    if (!aborted) {
      aborted = true;
      blocked.forEach(Thread::interrupt);
      thread.release();
      if (handlerReturned && drop != null) {
        Workers.STREAMS.execute(drop);
      }
    }
  }

  private void blocking(Transfer transfer) throws IOException {
    synchronized (this) {
      if (aborted) {
        throw new InterruptedIOException("the connection has been dropped");
      }
      blocked.add(Thread.currentThread());
    }
    try {
      transfer.run();
    } finally {
      synchronized (this) {
        blocked.remove(Thread.currentThread());
        if (aborted) {
          // Takes back the interrupt, which was meant for the channel.
          Thread.interrupted();
        }
      }
    }
  }
}
