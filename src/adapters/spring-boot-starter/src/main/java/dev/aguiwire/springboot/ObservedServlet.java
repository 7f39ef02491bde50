package dev.aguiwire.springboot;

import dev.aguiwire.http.AgentEndpoint;
import dev.aguiwire.http.AgentServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.web.filter.ServerHttpObservationFilter;

/** The endpoint as a servlet, whose requests Spring would otherwise count under "UNKNOWN". */
final class ObservedServlet extends AgentServlet {
  private static final long serialVersionUID = 1L;

  private final String path;

  ObservedServlet(AgentEndpoint endpoint, String path) {
    super(endpoint);
    this.path = path;
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    ServerHttpObservationFilter.findObservationContext(request)
        .ifPresent(observed -> observed.setPathPattern(path));
    super.service(request, response);
  }
}
