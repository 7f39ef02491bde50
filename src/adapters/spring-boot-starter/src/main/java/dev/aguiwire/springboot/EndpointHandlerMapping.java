package dev.aguiwire.springboot;

import dev.aguiwire.http.AgentEndpoint;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.web.filter.ServerHttpObservationFilter;
import org.springframework.web.servlet.HandlerExecutionChain;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.handler.MappedInterceptor;
import org.springframework.web.util.ServletRequestPathUtils;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/**
 * The endpoint on Spring MVC. A servlet of its own would be outside the dispatcher's path and
 * interceptors, and so outside the rules that guard the application. Spring's own mappings would
 * answer preflight requests in its place.
 */
final class EndpointHandlerMapping implements HandlerMapping, Ordered {
  private final EndpointHandler handler;
  private final String path;
  private final PathPattern pattern;
  private final List<HandlerInterceptor> interceptors;

  EndpointHandlerMapping(
      AgentEndpoint endpoint, String path, List<HandlerInterceptor> interceptors) {
    this.handler = new EndpointHandler(endpoint);
    this.path = path;
    this.pattern = PathPatternParser.defaultInstance.parse(path + "/**");
    this.interceptors = interceptors;
  }

  /** Just after the controllers. */
  @Override
  public int getOrder() {
    return 1;
  }

  @Override
  public boolean usesPathPatterns() {
    return true;
  }

  @Override
  public @Nullable HandlerExecutionChain getHandler(HttpServletRequest request) {
    if (!pattern.matches(ServletRequestPathUtils.parseAndCache(request).pathWithinApplication())) {
      return null;
    }
    ServerHttpObservationFilter.findObservationContext(request)
        .ifPresent(observed -> observed.setPathPattern(path));
    var chain = new HandlerExecutionChain(handler);
    for (HandlerInterceptor interceptor : interceptors) {
      if (!(interceptor instanceof MappedInterceptor mapped)) {
        chain.addInterceptor(interceptor);
      } else if (mapped.matches(request)) {
        chain.addInterceptor(mapped.getInterceptor());
      }
    }
    return chain;
  }
}
