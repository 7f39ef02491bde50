package dev.aguiwire.http;

import dev.aguiwire.http.internal.server.JdkServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;

/**
 * An endpoint running on the JDK's HTTP server, from {@link AgentEndpoint#serve(int)}. The server
 * keeps the JVM alive until it is closed.
 */
public final class AgentServer implements AutoCloseable {
  private final JdkServer server;

  AgentServer(JdkServer server) {
    this.server = server;
  }

  /** Returns the address and port on which the server listens. */
  public InetSocketAddress address() {
    return server.address();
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
   * Stops listening, drops the open connections and waits briefly for their runs to hear of it. As
   * on any disconnect, a plain agent's runs are cancelled and a host's go on.
   */
  @Override
  public void close() {
    server.stop();
  }
}
