package dev.aguiwire.proxy;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * A copy of one exchange, which the relay writes and an inspection reads on a thread of its own, so
 * that checking, printing and saving hold no byte back.
 */
final class Traffic {
  /** How the response ended. */
  enum Ending {
    WHOLE("the response ended"),
    CUT("the connection to the agent failed"),
    HUNG_UP("the front end hung up"),
    PROXY_STOPPED("the proxy was stopped");

    final String reason;

    Ending(String reason) {
      this.reason = reason;
    }
  }

  /** So far an inspection may fall behind, in pieces of at most 16 KiB, before the relay waits. */
  private static final int BACKLOG = 4096;

  private static final long POLL_MILLIS = 50;

  final Head request;

  /** Fails if the body breaks off or is past the limit. */
  final CompletableFuture<byte[]> requestBody = new CompletableFuture<>();

  /** Is empty if the agent sent none. */
  final CompletableFuture<Optional<Head>> response = new CompletableFuture<>();

  final CompletableFuture<Ending> ending = new CompletableFuture<>();

  private final Limits limits;
  private final BlockingQueue<ByteBuffer> pieces = new LinkedBlockingQueue<>(BACKLOG);
  private ByteArrayOutputStream requestBytes = new ByteArrayOutputStream();
  private ByteBuffer piece = ByteBuffer.allocate(0);
  private volatile boolean unread;

  Traffic(Head request, Limits limits) {
    this.request = request;
    this.limits = limits;
  }

  OutputStream requestSink() {
    return new Sink() {
      @Override
      public void write(byte[] bytes, int offset, int length) {
        if (length > limits.maxRequestBytes() - requestBytes.size()) {
          requestBody.completeExceptionally(limits.exceeded(Limit.REQUEST_BYTES));
        } else {
          requestBytes.write(bytes, offset, length);
        }
      }
    };
  }

  void endRequest() {
    requestBody.complete(requestBytes.toByteArray());
    requestBytes = new ByteArrayOutputStream();
  }

  OutputStream responseSink() {
    return new Sink() {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        ByteBuffer copy = ByteBuffer.wrap(Arrays.copyOfRange(bytes, offset, offset + length));
        try {
          if (!unread) {
            pieces.put(copy);
          }
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          throw new InterruptedIOException();
        }
      }
    };
  }

  /** Says that no more of the response will come. */
  void end(Ending how) {
    response.complete(Optional.empty());
    ending.complete(how);
    var unused = pieces.offer(ByteBuffer.allocate(0)); // wakes the reader
  }

  /** Reads the response's body, which simply ends however the response did. */
  int read(byte[] buffer, int offset, int length) {
    try {
      while (!piece.hasRemaining()) {
        boolean ended = ending.isDone();
        ByteBuffer next = pieces.poll(ended ? 0 : POLL_MILLIS, MILLISECONDS);
        if (next != null) {
          piece = next;
        } else if (ended) {
          return -1;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return -1;
    }
    int count = Math.min(length, piece.remaining());
    piece.get(buffer, offset, count);
    return count;
  }

  /** Lets the rest of the response go by without a copy. */
  void stopReading() {
    unread = true;
    pieces.clear();
  }

  /** An output stream that needs only the method that writes an array. */
  abstract static class Sink extends OutputStream {
    @Override
    public abstract void write(byte[] bytes, int offset, int length) throws IOException;

    @Override
    public final void write(int b) throws IOException {
      write(new byte[] {(byte) b}, 0, 1);
    }
  }
}
