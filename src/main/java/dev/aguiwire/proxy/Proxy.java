package dev.aguiwire.proxy;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A server on loopback that passes each request to one upstream, and shows an inspector what goes
 * by. It reads its sockets itself: the JDK's server notices a hang-up only when it next writes.
 */
public final class Proxy implements AutoCloseable {
  private static final int BACKLOG = 1024;
  private static final int STOP_SECONDS = 5;

  private final Upstream upstream;
  private final Cors cors;
  private final Inspector inspector;
  private final ServerSocket listener;
  private final Set<Relay> relays = ConcurrentHashMap.newKeySet();
  private final CountDownLatch stoppedListening = new CountDownLatch(1);
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "agui-proxy");
            thread.setDaemon(true);
            return thread;
          });

  private Proxy(int port, Upstream upstream, Cors cors, Inspector inspector) throws IOException {
    this.upstream = upstream;
    this.cors = cors;
    this.inspector = inspector;
    this.listener =
        new ServerSocket(port, BACKLOG, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
  }

  /**
   * Starts to listen.
   *
   * @param origins the pages for which the proxy itself answers CORS
   */
  public static Proxy start(int port, Upstream upstream, List<String> origins, Inspector inspector)
      throws IOException {
    Proxy proxy = new Proxy(port, upstream, new Cors(origins), inspector);
    proxy.threads.execute(proxy::accept);
    return proxy;
  }

  public URI uri() {
    return URI.create("http://127.0.0.1:" + listener.getLocalPort() + "/");
  }

  /** Waits until it is closed, or throws when it can accept no more connections. */
  public void await() throws IOException, InterruptedException {
    stoppedListening.await();
    if (!listener.isClosed()) {
      throw new IOException("stopped listening");
    }
  }

  private void accept() {
    try {
      while (true) {
        Socket socket = listener.accept();
        Relay relay = new Relay(socket, upstream, cors, inspector, threads);
        relays.add(relay);
        threads.execute(
            () -> {
              try {
                relay.run();
              } finally {
                relays.remove(relay);
              }
            });
      }
    } catch (IOException e) {
      if (!listener.isClosed()) {
        inspector.note("cannot accept connections: " + e.getMessage());
      }
    } finally {
      stoppedListening.countDown();
    }
  }

  /** Drops every connection, and waits briefly until what had arrived is saved. */
  @Override
  public void close() throws IOException {
    listener.close();
    try {
      stoppedListening.await();
      relays.forEach(relay -> relay.drop(Traffic.Ending.PROXY_STOPPED));
      threads.shutdown();
      if (!threads.awaitTermination(STOP_SECONDS, SECONDS)) {
        threads.shutdownNow();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
