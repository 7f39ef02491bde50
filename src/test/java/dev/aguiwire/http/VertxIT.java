package dev.aguiwire.http;

import java.net.URI;
import org.junit.jupiter.api.AutoClose;

/** The endpoint on Vert.x, which never blocks. */
class VertxIT extends EndpointContract {
  @AutoClose private final Servers servers = new Servers();

  @Override
  URI serve(AgentEndpoint endpoint) throws Exception {
    return servers.serve(Servers.Kind.VERTX, endpoint);
  }
}
