package dev.aguiwire.http;

import java.net.URI;
import org.junit.jupiter.api.AutoClose;

/** The endpoint on a servlet that is registered as asynchronous. */
class AsyncServletIT extends EndpointContract {
  @AutoClose private final Servers servers = new Servers();

  @Override
  URI serve(AgentEndpoint endpoint) throws Exception {
    return servers.serve(Servers.Kind.ASYNC_SERVLET, endpoint);
  }
}
