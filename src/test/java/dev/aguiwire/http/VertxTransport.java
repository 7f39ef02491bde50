package dev.aguiwire.http;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import java.nio.ByteBuffer;
import java.security.Principal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/**
 * An endpoint's transport on Vert.x, from public API alone. Make it on the request's event loop.
 */
public final class VertxTransport implements EndpointTransport {
  private final Context loop = Vertx.currentContext();
  private final CompletableFuture<Void> hungUp = new CompletableFuture<>();
  private final CompletableFuture<ByteBuffer> bodyEnd = new CompletableFuture<>();
  private final HttpServerRequest request;
  private final String mountPath;
  private final Principal principal;
  private CompletableFuture<ByteBuffer> wanted = new CompletableFuture<>();

  public VertxTransport(HttpServerRequest request, String mountPath, Principal principal) {
    this.request = request;
    this.mountPath = mountPath;
    this.principal = principal;
    request.pause();
    request.handler(piece -> wanted.complete(ByteBuffer.wrap(piece.getBytes())));
    request.endHandler(ended -> endBody(null));
    request.exceptionHandler(this::endBody);
    request.response().closeHandler(hungUp::complete);
  }

  private void endBody(Throwable failure) {
    for (CompletableFuture<ByteBuffer> waiting : List.of(bodyEnd, wanted)) {
      if (failure == null) {
        waiting.complete(null);
      } else {
        waiting.completeExceptionally(failure);
      }
    }
  }

  @Override
  public String method() {
    return request.method().name();
  }

  @Override
  public String path() {
    return request.path();
  }

  @Override
  public String subpath() {
    return request.path().substring(mountPath.length());
  }

  @Override
  public String query() {
    return request.query();
  }

  @Override
  public List<String> headers(String name) {
    return request.headers().getAll(name);
  }

  @Override
  public Principal principal() {
    return principal;
  }

  @Override
  public CompletionStage<ByteBuffer> read() {
    return onLoop(
        () -> {
          wanted = bodyEnd.isDone() ? bodyEnd : new CompletableFuture<>();
          request.fetch(1);
          return Future.fromCompletionStage(wanted);
        });
  }

  @Override
  public void begin(int status, Map<String, List<String>> headers) {
    loop.runOnContext(
        now -> {
          headers.forEach(request.response().setStatusCode(status).headers()::add);
          request.response().setChunked(status != 204 && !headers.containsKey("Content-Length"));
        });
  }

  @Override
  public CompletionStage<?> write(ByteBuffer bytes) {
    byte[] copy = new byte[bytes.remaining()];
    bytes.get(copy);
    return onLoop(() -> request.response().write(Buffer.buffer(copy)));
  }

  @Override
  public void end() {
    var unused = onLoop(request.response()::end);
  }

  /** In HTTP/1.1 a reset closes the connection. */
  @Override
  public void abort() {
    var unused = onLoop(request.response()::reset);
  }

  @Override
  public void onDisconnect(Runnable action) {
    var unused = hungUp.thenRun(action);
  }

  private <T> CompletionStage<T> onLoop(Supplier<Future<T>> call) {
    return CompletableFuture.supplyAsync(call, task -> loop.runOnContext(now -> task.run()))
        .thenCompose(Future::toCompletionStage);
  }
}
