package dev.aguiwire.http;

import dev.aguiwire.http.internal.server.ClientGoneException;
import dev.aguiwire.http.internal.server.Exchange;
import dev.aguiwire.http.internal.server.Responder;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.Principal;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An endpoint as a servlet, for Jakarta Servlet 6 containers. Register an instance, or for {@code
 * web.xml} and {@code @WebServlet} a subclass whose constructor takes no argument.
 *
 * <p>Each open stream holds one of the container's threads, so the size of its pool is the number
 * of streams that can be open at once.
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
    ServletExchange exchange = new ServletExchange(request, response);
    try {
      responder.answer(exchange);
    } catch (ClientGoneException routine) {
      // The container knows from the failed write, and would log the exception as the servlet's.
    }
  }

  private record ServletExchange(HttpServletRequest request, HttpServletResponse response)
      implements Exchange {
    @Override
    public String method() {
      return request.getMethod();
    }

    @Override
    public String path() {
      return request.getRequestURI();
    }

    @Override
    public @Nullable String query() {
      return request.getQueryString();
    }

    @Override
    public @Nullable String header(String name) {
      List<String> values = Collections.list(request.getHeaders(name));
      return values.isEmpty() ? null : String.join(", ", values);
    }

    @Override
    public @Nullable Principal principal() {
      return request.getUserPrincipal();
    }

    @Override
    public InputStream body() throws IOException {
      return request.getInputStream();
    }

    @Override
    public void setHeader(String name, String value) {
      response.setHeader(name, value);
    }

    @Override
    public void addHeader(String name, String value) {
      response.addHeader(name, value);
    }

    @Override
    public void respond(int status, byte[] body) throws IOException {
      response.setStatus(status);
      if (body.length > 0) {
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
      }
    }

    @Override
    public OutputStream openStream() throws IOException {
      String type = response.getContentType();
      // A filter may have set a charset, and protobuf's media type must stand alone.
      response.setCharacterEncoding(null);
      response.setContentType(type.split(";", 2)[0]);
      response.setStatus(200);
      return response.getOutputStream();
    }
  }
}
