package dev.aguiwire.springboot;

import dev.aguiwire.http.AgentEndpoint;
import dev.aguiwire.http.AgentServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.web.HttpRequestHandler;
import org.springframework.web.filter.ShallowEtagHeaderFilter;
import org.springframework.web.util.ContentCachingResponseWrapper;
import org.springframework.web.util.WebUtils;

/** The endpoint's servlet, as a handler of Spring MVC. */
final class EndpointHandler extends AgentServlet implements HttpRequestHandler {
  private static final long serialVersionUID = 1L;

  EndpointHandler(AgentEndpoint endpoint) {
    super(endpoint);
  }

  /** A filter that caches responses would keep the stream to itself, so it is gone round. */
  @Override
  public void handleRequest(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    ShallowEtagHeaderFilter.disableContentCaching(request);
    var caching = WebUtils.getNativeResponse(response, ContentCachingResponseWrapper.class);
    if (caching == null) {
      service(request, response);
    } else {
      handleRequest(request, (HttpServletResponse) caching.getResponse());
    }
  }
}
