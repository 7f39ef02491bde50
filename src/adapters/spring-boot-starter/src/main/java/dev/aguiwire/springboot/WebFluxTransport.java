package dev.aguiwire.springboot;

import dev.aguiwire.http.EndpointTransport;
import io.micrometer.context.ContextSnapshot;
import io.micrometer.context.ContextSnapshotFactory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.Principal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.util.context.ContextView;

/** One exchange of WebFlux. It uses only what Spring 6 and 7 have under the same signatures. */
final class WebFluxTransport implements EndpointTransport {
  private static final ContextSnapshotFactory SNAPSHOTS = ContextSnapshotFactory.builder().build();

  private final ServerHttpRequest request;
  private final ServerHttpResponse response;
  private final String subpath;
  private final @Nullable Principal principal;
  private final ContextView context;
  private final RequestBody body;
  private final Sinks.Many<Mono<DataBuffer>> pieces = Sinks.many().unicast().onBackpressureBuffer();
  private final CompletableFuture<Boolean> hungUp = new CompletableFuture<>();

  WebFluxTransport(
      ServerWebExchange exchange,
      String subpath,
      @Nullable Principal principal,
      ContextView context) {
    this.request = exchange.getRequest();
    this.response = exchange.getResponse();
    this.subpath = subpath;
    this.principal = principal;
    this.context = context;
    this.body = new RequestBody(request.getBody());
  }

  /** Returns what ends with the response. WebFlux sends the head only with the first piece. */
  Mono<Void> response() {
    return response
        .writeAndFlushWith(pieces.asFlux())
        // Netty completes a write whose client has gone, so any end that was not ours is a hang-up.
        .doFinally(
            signal -> {
              hungUp.complete(true);
              body.dispose();
            });
  }

  @Override
  public String method() {
    return request.getMethod().name();
  }

  @Override
  public String path() {
    return request.getPath().value();
  }

  @Override
  public String subpath() {
    return subpath;
  }

  @Override
  public @Nullable String query() {
    return request.getURI().getRawQuery();
  }

  @Override
  public List<String> headers(String name) {
    List<String> found = new ArrayList<>();
    for (Map.Entry<String, List<String>> header : request.getHeaders().headerSet()) {
      if (header.getKey().equalsIgnoreCase(name)) {
        found.addAll(header.getValue());
      }
    }
    return found;
  }

  @Override
  public @Nullable Principal principal() {
    return principal;
  }

  @Override
  public void inContext(Runnable step) {
    try (ContextSnapshot.Scope scope = SNAPSHOTS.setThreadLocalsFrom(context)) {
      step.run();
    }
  }

  @Override
  public CompletionStage<@Nullable ByteBuffer> read() {
    return body.next();
  }

  @Override
  public void begin(int status, Map<String, List<String>> headers) {
    response.setStatusCode(HttpStatusCode.valueOf(status));
    headers.forEach(
        (name, values) -> {
          // A CORS filter may have set the same header, and a browser refuses one that is doubled.
          if (name.startsWith("Access-Control-")) {
            response.getHeaders().set(name, String.join(", ", values));
          } else {
            values.forEach(value -> response.getHeaders().add(name, value));
          }
        });
  }

  /** The server subscribes to a piece once it has flushed the one before. */
  @Override
  public synchronized CompletionStage<?> write(ByteBuffer bytes) {
    var taken = new CompletableFuture<Boolean>();
    Mono<DataBuffer> piece =
        Mono.fromSupplier(() -> response.bufferFactory().wrap(bytes))
            .doFinally(signal -> taken.complete(true));
    if (pieces.tryEmitNext(piece).isFailure()) {
      taken.completeExceptionally(new IOException("the client has gone"));
    }
    return taken;
  }

  @Override
  public synchronized void end() {
    pieces.tryEmitComplete();
  }

  @Override
  public synchronized void abort() {
    if (!hungUp.isDone()) {
      pieces.tryEmitError(
          new IOException("the response cannot go on, so its connection is dropped"));
    }
  }

  @Override
  public void onDisconnect(Runnable action) {
    var unused = hungUp.thenRun(action);
  }
}
