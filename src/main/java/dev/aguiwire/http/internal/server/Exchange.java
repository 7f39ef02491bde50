package dev.aguiwire.http.internal.server;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.aguiwire.http.EndpointTransport;
import dev.aguiwire.http.internal.client.Durations;
import dev.aguiwire.internal.flow.Threads;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One request and its response over a transport. It sees to it that the request is answered or
 * dropped, whatever fails and however slow the client is.
 *
 * <p>Nothing here waits: each call names the step that follows. But for {@link #execute} and {@link
 * #abort}, the methods are for those steps alone.
 */
final class Exchange {
  /** A large event is written in slices, so that a slow reader is seen to make progress. */
  private static final int SLICE_BYTES = 16 * 1024;

  private final EndpointTransport transport;
  private final EndpointSettings settings;
  private final RequestHead request;
  private final Steps steps;
  private final StallTimer stall;
  private final Map<String, List<String>> headers = new LinkedHashMap<>();
  private final List<Runnable> cleanUps = new ArrayList<>();
  private final AtomicBoolean over = new AtomicBoolean();
  private final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
  private @Nullable BodyReader reader;
  private @Nullable Future<?> deadline;
  private boolean reading;
  private boolean bodyEnded;
  private boolean bodyBroken;
  private volatile boolean begun;
  private volatile boolean ending;

  private record BodyReader(Consumer<ByteBuffer> pieces, Runnable then) {}

  /** With no thread of the server's to work on, the exchange uses the workers. */
  Exchange(EndpointTransport transport, EndpointSettings settings, @Nullable Executor thread) {
    this.transport = transport;
    this.settings = settings;
    this.request = new RequestHead(transport);
    this.steps =
        new Steps(
            thread != null
                ? thread
                : turn -> (begun ? Workers.STREAMS : Workers.REQUESTS).execute(turn));
    this.stall =
        new StallTimer(
            settings.stallTimeout,
            System::nanoTime,
            () -> Workers.REQUESTS.execute(this::dropStalled));
  }

  /** Runs the first step, and returns what completes when the exchange has been cleaned up. */
  CompletionStage<@Nullable Void> start(Runnable first) {
    execute(
        () -> {
          transport.onDisconnect(() -> Workers.STREAMS.execute(this::abort));
          first.run();
        });
    return ended.minimalCompletionStage();
  }

  RequestHead request() {
    return request;
  }

  void setHeader(String name, String value) {
    headers.put(name, List.of(value));
  }

  /** Runs a step after those before it, unless the exchange is over by then. */
  void execute(Runnable step) {
    steps.execute(
        () -> {
          try {
            if (over.get()) {
              return;
            }
            if (begun) {
              step.run();
            } else {
              transport.inContext(step);
            }
          } catch (Throwable failure) {
            fail(failure);
          }
        });
  }

  /** Runs an action when the exchange is over, however it ends. */
  void onEnd(Runnable cleanUp) {
    cleanUps.add(cleanUp);
  }

  /** Passes on the pieces of the request's body, which has until the request time-out to arrive. */
  void readBody(Consumer<ByteBuffer> pieces, Runnable then) {
    if (deadline == null) {
      long nanos = NANOSECONDS.convert(settings.requestTimeout);
      deadline = Threads.schedule(nanos, () -> execute(this::refuseIfStillReading));
    }
    readRest(new BodyReader(pieces, then));
  }

  private void refuseIfStillReading() {
    if (!bodyEnded && !begun) {
      throw new Refusal(
          408,
          "the request did not arrive within "
              + Durations.describe(settings.requestTimeout)
              + "; raise that with AgentEndpoint.withRequestTimeout");
    }
  }

  private void readRest(BodyReader wanted) {
    if (bodyBroken) {
      abort();
    } else if (bodyEnded) {
      wanted.then().run();
    } else {
      reader = wanted;
      if (!reading) {
        reading = true;
        read();
      }
    }
  }

  private void read() {
    // Otherwise the request time-out comes first, and a drop must not race its 408.
    if (settings.stallTimeout.compareTo(settings.requestTimeout) < 0) {
      stall.begin();
    }
    var unused =
        transport
            .read()
            .whenComplete(
                (piece, cut) -> {
                  stall.end();
                  execute(() -> received(piece, cut));
                });
  }

  private void received(@Nullable ByteBuffer piece, @Nullable Throwable cut) {
    reading = false;
    bodyBroken = cut != null;
    bodyEnded = piece == null && cut == null;
    if (bodyBroken && !begun) {
      throw new Refusal(400, "the request's body broke off, or is not framed as it declares");
    }
    BodyReader current = reader;
    reader = null;
    if (current != null) {
      if (piece != null) {
        current.pieces().accept(piece);
      }
      readRest(current);
    }
  }

  /**
   * Sends a whole response, and discards what is left of the request: closing on unread bytes
   * resets the connection, and a client that is still sending would miss the answer.
   */
  void respond(int status, byte[] body) {
    reader = null;
    cleanUp();
    stall.limitRest();
    if (status != 204) {
      setHeader("Content-Length", Integer.toString(body.length));
    }
    begin(status);
    Runnable discard = () -> readRest(new BodyReader(piece -> {}, this::end));
    if (body.length == 0 || request.method().equals("HEAD")) {
      discard.run();
    } else {
      write(body, discard);
    }
  }

  void begin(int status) {
    begun = true;
    transport.begin(status, Map.copyOf(headers));
    headers.clear();
  }

  void write(byte[] bytes, Runnable then) {
    write(bytes, 0, then);
  }

  private void write(byte[] bytes, int from, Runnable then) {
    int length = Math.min(SLICE_BYTES, bytes.length - from);
    Runnable next = from + length == bytes.length ? then : () -> write(bytes, from + length, then);
    stall.begin();
    var unused =
        transport
            .write(ByteBuffer.wrap(bytes, from, length))
            .whenComplete(
                (written, gone) -> {
                  stall.end();
                  execute(gone == null ? next : this::abort);
                });
  }

  /** Ends the response in good order. On a server that blocks, that is one more write to time. */
  void end() {
    finish(
        () -> {
          ending = true;
          stall.begin();
          try {
            transport.end();
          } finally {
            ending = false;
          }
        });
  }

  /** Drops the connection. Any thread may call this. */
  void abort() {
    finish(transport::abort);
  }

  private void dropStalled() {
    abort();
    if (ending) {
      quietly(transport::abort);
    }
    Responder.log().log(Level.DEBUG, "A client was dropped at the stall time-out");
  }

  private void finish(Runnable last) {
    if (over.compareAndSet(false, true)) {
      quietly(last);
      stall.stop();
      steps.execute(
          () -> {
            reader = null;
            cleanUp();
            ended.complete(null);
          });
    }
  }

  private void fail(Throwable failure) {
    try {
      // First, since what it frees may be the memory that the answer needs.
      reader = null;
      cleanUp();
      Refusal refusal = Refusal.of(failure);
      if (!begun) {
        refusal.send(this);
        return;
      }
    } catch (Throwable second) {
      quietly(() -> Responder.log().log(Level.ERROR, "A request could not be refused", second));
    }
    // A host's run may well go on, so the client is to see a cut rather than a RUN_ERROR.
    abort();
  }

  private void cleanUp() {
    if (deadline != null) {
      deadline.cancel(false);
    }
    cleanUps.forEach(Exchange::quietly);
    cleanUps.clear();
  }

  private static void quietly(Runnable action) {
    try {
      action.run();
    } catch (Throwable failure) {
      Responder.log().log(Level.DEBUG, "A step in ending a response failed", failure);
    }
  }
}
