package dev.aguiwire.proxy;

import dev.aguiwire.http.internal.server.OriginPolicy;
import java.util.List;
import java.util.Map;

/** Which pages the proxy itself lets in. For all others, that is left to the agent. */
final class Cors {
  private static final String ASKED_METHOD = "Access-Control-Request-Method";

  private final OriginPolicy origins;

  Cors(List<String> allowed) {
    this.origins = OriginPolicy.allowing(allowed);
  }

  private Map<String, String> granted(Head request) {
    String origin = request.get("Origin");
    return origin.isEmpty() ? Map.of() : origins.headersFor(origin);
  }

  /**
   * Returns whether a page takes the proxy for its own site, under a name that is not loopback's.
   * Any site can point its name here (DNS rebinding), and the agent never sees that name as Host.
   */
  boolean isRebound(Head request) {
    String origin = request.get("Origin");
    return origin.equalsIgnoreCase("http://" + request.get("Host"))
        && !OriginPolicy.isLoopback(origin)
        && granted(request).isEmpty();
  }

  boolean answersPreflight(Head request) {
    return request.method().equals("OPTIONS")
        && !request.get(ASKED_METHOD).isEmpty()
        && !granted(request).isEmpty();
  }

  Head preflightAnswer(Head request) {
    return toFrontEnd(Head.of("HTTP/1.1 204 No Content"), request)
        .with("Access-Control-Allow-Methods", request.get(ASKED_METHOD))
        .with("Access-Control-Allow-Headers", request.get("Access-Control-Request-Headers"));
  }

  /** The agent may not know an allowed page, and would then refuse its origin. */
  Head toAgent(Head request) {
    return granted(request).isEmpty()
        ? request
        : request.without(name -> name.equals("origin") || name.equals("sec-fetch-site"));
  }

  Head toFrontEnd(Head response, Head request) {
    Map<String, String> granted = granted(request);
    return granted.isEmpty() ? response : response.with(granted).plus("Vary", "Origin");
  }
}
