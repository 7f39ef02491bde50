package dev.aguiwire.springboot;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;

/** A request's body on WebFlux, read a piece at a time as the endpoint asks. */
final class RequestBody extends BaseSubscriber<DataBuffer> {
  private final Flux<DataBuffer> source;
  private final CompletableFuture<@Nullable ByteBuffer> end = new CompletableFuture<>();
  private volatile CompletableFuture<@Nullable ByteBuffer> wanted = new CompletableFuture<>();
  private boolean subscribed;

  RequestBody(Flux<DataBuffer> source) {
    this.source = source.doOnDiscard(DataBuffer.class, DataBufferUtils::release);
  }

  CompletionStage<@Nullable ByteBuffer> next() {
    CompletableFuture<@Nullable ByteBuffer> next = new CompletableFuture<>();
    wanted = next;
    if (end.isDone()) {
      return end;
    }
    if (subscribed) {
      request(1);
    } else {
      subscribed = true;
      source.subscribe(this);
    }
    return next;
  }

  @Override
  protected void hookOnSubscribe(Subscription subscription) {
    request(1);
  }

  @Override
  protected void hookOnNext(DataBuffer piece) {
    byte[] bytes = new byte[piece.readableByteCount()];
    piece.read(bytes);
    DataBufferUtils.release(piece);
    wanted.complete(ByteBuffer.wrap(bytes));
  }

  @Override
  protected void hookOnComplete() {
    end.complete(null);
    wanted.complete(null);
  }

  @Override
  protected void hookOnError(Throwable cut) {
    end.completeExceptionally(cut);
    wanted.completeExceptionally(cut);
  }
}
