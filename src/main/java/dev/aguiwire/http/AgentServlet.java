package dev.aguiwire.http;

import dev.aguiwire.http.internal.server.Responder;
import dev.aguiwire.http.internal.server.ServletTransport;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/**
 * An endpoint as a servlet, for Jakarta Servlet 6 containers. Register an instance, or for {@code
 * web.xml} and {@code @WebServlet} a subclass whose constructor takes no argument.
 *
 * <p>Register it, and the filters before it, as supporting asynchronous requests: an open stream
 * then holds no thread. Otherwise each holds one of the container's, so the size of its pool is the
 * number of streams that can be open at once.
 */
public class AgentServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;

  private final transient Responder responder;

  /** Makes a servlet that answers every request mapped to it with the endpoint. */
  public AgentServlet(AgentEndpoint endpoint) {
    this.responder = endpoint.responder();
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    ServletTransport.service(request, response, responder);
  }
}
