package dev.aguiwire.http.internal.server;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.aguiwire.internal.flow.Threads;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/** An endpoint on a JDK server of its own, where a stream outlasts its handler's call. */
public final class JdkServer {
  private static final int BACKLOG = 4096;
  private static final long STOP_SECONDS = 5;

  private final HttpServer server;
  private final Responder responder;
  private final long headNanos;
  private final Map<Thread, Request> arriving = new ConcurrentHashMap<>();
  private final Map<JdkTransport, CompletableFuture<?>> open = new ConcurrentHashMap<>();
  private volatile boolean stopped;

  private JdkServer(HttpServer server, EndpointSettings settings) {
    boolean loopback = server.getAddress().getAddress().isLoopbackAddress();
    this.server = server;
    this.responder =
        new Responder(settings, loopback ? settings.origins.onLoopback() : settings.origins);
    this.headNanos =
        Math.min(
            NANOSECONDS.convert(settings.stallTimeout),
            NANOSECONDS.convert(settings.requestTimeout));
  }

  public static JdkServer start(EndpointSettings settings, InetSocketAddress address)
      throws IOException {
    JdkServer started = new JdkServer(HttpServer.create(address, BACKLOG), settings);
    started.server.createContext("/", started::handle);
    started.server.setExecutor(task -> Workers.REQUESTS.execute(started.new Request(task)));
    started.server.start();
    return started;
  }

  public InetSocketAddress address() {
    return server.getAddress();
  }

  private void handle(HttpExchange exchange) throws IOException {
    Request request = arriving.remove(Thread.currentThread());
    if (request == null) {
      throw new InterruptedIOException("the connection is being dropped");
    }
    request.stopTiming();
    JdkTransport transport = new JdkTransport(exchange, request::drop);
    CompletableFuture<?> ended = transport.start(responder).toCompletableFuture();
    open.put(transport, ended);
    var unused = ended.thenRun(() -> open.remove(transport));
    if (stopped) {
      transport.disconnect();
    }
    transport.work();
  }

  /** Stops listening, drops the open connections and waits briefly for their runs to hear of it. */
  public void stop() {
    stopped = true;
    server.stop(0);
    var all = CompletableFuture.allOf(open.values().toArray(CompletableFuture<?>[]::new));
    open.keySet().forEach(JdkTransport::disconnect);
    try {
      all.get(STOP_SECONDS, SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException stillBusy) {
      // An authenticator or a cancellation hook is taking its time, on a daemon thread.
    }
  }

  /** The server's task for one request, which reads the head and then calls the handler. */
  private final class Request implements Runnable {
    private final Runnable task;
    private boolean timed = true;

    Request(Runnable task) {
      this.task = task;
    }

    @Override
    public void run() {
      Thread reader = Thread.currentThread();
      arriving.put(reader, this);
      Future<?> alarm = Threads.schedule(headNanos, () -> interruptIfTimed(reader));
      try {
        task.run();
      } finally {
        stopTiming();
        alarm.cancel(false);
        arriving.remove(reader);
      }
    }

    private synchronized void interruptIfTimed(Thread reader) {
      if (timed) {
        reader.interrupt();
      }
    }

    synchronized void stopTiming() {
      timed = false;
    }

    /**
     * The server forgets a broken connection only when this task fails; closing the exchange would
     * leak it on Java 17. So the task runs once more, interrupted, and fails at its first read.
     */
    void drop() {
      Thread.currentThread().interrupt();
      try {
        task.run();
      } finally {
        Thread.interrupted();
      }
    }
  }
}
