package dev.aguiwire.http.internal.server;

import dev.aguiwire.http.AgentEndpoint;
import dev.aguiwire.http.EndpointTransport;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Answers an endpoint's requests, whichever server received them: admits, then routes. */
public final class Responder {
  private final EndpointSettings settings;
  private final OriginPolicy origins;
  private final Routes routes;

  public Responder(EndpointSettings settings, OriginPolicy origins) {
    this.settings = settings;
    this.origins = origins;
    this.routes = new Routes(settings);
  }

  static System.Logger log() {
    return System.getLogger(AgentEndpoint.class.getName());
  }

  /**
   * Begins to answer a request, and returns what completes when that is over.
   *
   * @param thread the server's thread for the request, if it has one to work on
   */
  public CompletionStage<@Nullable Void> answer(
      EndpointTransport transport, @Nullable Executor thread) {
    Exchange exchange = new Exchange(transport, settings, thread);
    return exchange.start(() -> admit(exchange));
  }

  private void admit(Exchange exchange) {
    exchange.setHeader("X-Content-Type-Options", "nosniff");
    origins.admit(exchange);
    if (exchange.request().method().equals("OPTIONS")) {
      String methods = routes.methods(exchange.request());
      exchange.setHeader("Allow", methods);
      OriginPolicy.describe(exchange, methods);
      exchange.respond(204, new byte[0]);
    } else {
      routes.answer(authenticate(exchange), exchange);
    }
  }

  private String authenticate(Exchange exchange) {
    String principal;
    try {
      principal = settings.authentication.principal(exchange.request());
    } catch (Refusal | OutOfMemoryError explained) {
      throw explained;
    } catch (Throwable failure) {
      // Its message may quote the credentials, so only its type and frames go to the log.
      var anonymous = new IllegalStateException("the authenticator threw " + failure.getClass());
      anonymous.setStackTrace(failure.getStackTrace());
      throw anonymous;
    }
    if (principal == null) {
      exchange.setHeader("WWW-Authenticate", "Bearer");
      throw new Refusal(401, "the request's credentials are missing or were not accepted");
    }
    return principal;
  }
}
