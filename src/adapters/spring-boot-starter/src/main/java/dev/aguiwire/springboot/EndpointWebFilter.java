package dev.aguiwire.springboot;

import dev.aguiwire.http.AgentEndpoint;
import org.springframework.context.ApplicationContext;
import org.springframework.core.Ordered;
import org.springframework.http.server.PathContainer;
import org.springframework.http.server.reactive.observation.ServerRequestObservationContext;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;
import reactor.core.publisher.Mono;

/**
 * The endpoint on WebFlux, after every other filter. A handler would not do, since WebFlux answers
 * preflight requests without calling one.
 */
final class EndpointWebFilter implements WebFilter, Ordered {
  private final AgentEndpoint endpoint;
  private final String path;
  private final PathPattern pattern;
  private final ApplicationContext application;

  EndpointWebFilter(AgentEndpoint endpoint, String path, ApplicationContext application) {
    this.application = application;
    this.endpoint = endpoint;
    this.path = path;
    this.pattern = PathPatternParser.defaultInstance.parse(path + "/**");
  }

  @Override
  public int getOrder() {
    return LOWEST_PRECEDENCE;
  }

  @Override
  public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
    PathContainer requested = exchange.getRequest().getPath().pathWithinApplication();
    // The management port has a context of its own, which inherits the filters.
    ApplicationContext serving = exchange.getApplicationContext();
    if (!pattern.matches(requested) || (serving != null && !serving.equals(application))) {
      return chain.filter(exchange);
    }
    ServerRequestObservationContext.findCurrent(exchange.getAttributes())
        .ifPresent(observed -> observed.setPathPattern(path));
    String subpath = "/" + pattern.extractPathWithinPattern(requested).value();
    return exchange
        .getPrincipal()
        .singleOptional()
        .flatMap(
            user ->
                Mono.deferContextual(
                    context -> {
                      var transport =
                          new WebFluxTransport(exchange, subpath, user.orElse(null), context);
                      var unused = endpoint.handle(transport);
                      return transport.response();
                    }));
  }
}
