package dev.aguiwire.http;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.sun.net.httpserver.HttpServer;
import dev.aguiwire.http.internal.server.EndpointSettings;
import dev.aguiwire.http.internal.server.JdkExchange;
import dev.aguiwire.http.internal.server.Responder;
import dev.aguiwire.http.internal.server.StallWatch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;

/**
 * An endpoint running on the JDK's HTTP server, from {@link AgentEndpoint#serve(int)}. Each open
 * stream holds one thread. The server keeps the JVM alive until it is closed.
 */
public final class AgentServer implements AutoCloseable {
  private static final int BACKLOG = 4096;
  private static final long STOP_SECONDS = 5;

  private final HttpServer server;
  private final ExecutorService requests = Executors.newCachedThreadPool(named("agui-http"));
  private final ScheduledExecutorService sweeper =
      Executors.newSingleThreadScheduledExecutor(named("agui-http-stalls"));
  private final Map<Thread, StallWatch> watches = new ConcurrentHashMap<>();

  private AgentServer(HttpServer server) {
    this.server = server;
  }

  static AgentServer start(EndpointSettings settings, InetSocketAddress address)
      throws IOException {
    AgentServer started = new AgentServer(HttpServer.create(address, BACKLOG));
    started.serve(settings);
    return started;
  }

  private void serve(EndpointSettings settings) {
    boolean loopback = address().getAddress().isLoopbackAddress();
    Responder responder =
        new Responder(settings, loopback ? settings.origins.onLoopback() : settings.origins);
    server.createContext(
        "/",
        exchange -> {
          StallWatch watch = requireNonNull(watches.get(Thread.currentThread()));
          watch.end();
          new JdkExchange(exchange, watch).answerWith(responder);
        });
    server.setExecutor(task -> requests.execute(() -> runWatched(task)));

    long stall = NANOSECONDS.convert(settings.stallTimeout);
    long period = Math.max(stall / 4, MILLISECONDS.toNanos(1));
    var unused =
        sweeper.scheduleWithFixedDelay(
            () -> watches.values().forEach(watch -> watch.interruptIfStalled(stall)),
            period,
            period,
            NANOSECONDS);
    server.start();
  }

  /** The watch begins here because the server reads the request's head in this task. */
  private void runWatched(Runnable task) {
    StallWatch watch = new StallWatch();
    watches.put(Thread.currentThread(), watch);
    watch.begin();
    try {
      task.run();
    } finally {
      watch.end();
      watches.remove(Thread.currentThread());
    }
  }

  /** Returns the address and port on which the server listens. */
  public InetSocketAddress address() {
    return server.getAddress();
  }

  /** Returns a URL at which this machine reaches the endpoint. */
  public URI uri() {
    InetAddress bound = address().getAddress();
    InetAddress host = bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound;
    try {
      return new URI("http", null, host.getHostAddress(), address().getPort(), "/", null, null);
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Stops listening, drops the open connections and waits briefly for their threads. As on any
   * disconnect, a plain agent's runs are cancelled and a host's go on.
   */
  @Override
  public void close() {
    server.stop(0);
    sweeper.shutdownNow();
    requests.shutdownNow();
    try {
      requests.awaitTermination(STOP_SECONDS, SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static ThreadFactory named(String name) {
    return task -> {
      Thread thread = new Thread(task, name);
      thread.setDaemon(true);
      return thread;
    };
  }
}
