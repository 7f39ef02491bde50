package shop;

import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunWriter;
import io.vertx.core.http.HttpServerRequest;
import jakarta.enterprise.context.ApplicationScoped;

/** Greets in the language of the request, which is a request-scoped bean. */
@ApplicationScoped
class ShopAgent implements Agent {
  private final HttpServerRequest request;

  ShopAgent(HttpServerRequest request) {
    this.request = request;
  }

  @Override
  public void run(RunWriter run) throws InterruptedException {
    run.text("nb".equals(request.getHeader("Accept-Language")) ? "Hei." : "Hello.");
  }
}
