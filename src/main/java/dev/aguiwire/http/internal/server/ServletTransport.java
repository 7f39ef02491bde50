package dev.aguiwire.http.internal.server;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.http.EndpointTransport;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.MappingMatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.Principal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * A request in a servlet container. All up to the start of a stream happens on the request's own
 * thread, inside the filters. The stream is then written without blocking, if the servlet and its
 * filters allow that. It ends with no second dispatch, which a stateless security filter refuses.
 */
public final class ServletTransport implements EndpointTransport {
  private static final String ABORTED = ServletTransport.class.getName() + ".aborted";
  private static final int READ_BYTES = 8 * 1024;

  private final HttpServletRequest request;
  private final HttpServletResponse response;
  private final RequestThread thread = new RequestThread();
  private final CompletableFuture<Boolean> disconnected = new CompletableFuture<>();
  private @Nullable AsyncContext async;
  private @Nullable CompletableFuture<Boolean> written;
  private @Nullable ByteBuffer unwritten;
  private boolean flushed;
  private volatile boolean over;
  private volatile boolean aborted;
  private volatile boolean clientGone;
  private volatile boolean streamsAsync;

  private ServletTransport(HttpServletRequest request, HttpServletResponse response) {
    this.request = request;
    this.response = response;
  }

  /** Answers a request, or throws, which is the one way to make a container drop a connection. */
  public static void service(
      HttpServletRequest request, HttpServletResponse response, Responder responder)
      throws IOException {
    if (request.getAttribute(ABORTED) != null
        || !new ServletTransport(request, response).answer(responder)) {
      throw new IOException("the response cannot go on, so its connection is dropped");
    }
  }

  private boolean answer(Responder responder) {
    var unused = responder.answer(this, thread);
    try {
      thread.work();
    } catch (InterruptedException stopping) {
      abort();
      disconnected.complete(true);
      Thread.currentThread().interrupt();
    }
    // The container knows of a failed write, and would log an exception as the servlet's.
    return !aborted || clientGone || streamsAsync;
  }

  @Override
  public String method() {
    return request.getMethod();
  }

  @Override
  public String path() {
    return request.getRequestURI();
  }

  @Override
  public String subpath() {
    return request.getHttpServletMapping().getMappingMatch() == MappingMatch.DEFAULT
        ? request.getServletPath()
        : requireNonNullElse(request.getPathInfo(), "");
  }

  @Override
  public @Nullable String query() {
    return request.getQueryString();
  }

  @Override
  public List<String> headers(String name) {
    return Collections.list(request.getHeaders(name));
  }

  @Override
  public @Nullable Principal principal() {
    return request.getUserPrincipal();
  }

  @Override
  public void onDisconnect(Runnable action) {
    var unused = disconnected.thenRun(action);
  }

  @Override
  public CompletionStage<@Nullable ByteBuffer> read() {
    CompletableFuture<@Nullable ByteBuffer> next = new CompletableFuture<>();
    try {
      byte[] piece = new byte[READ_BYTES];
      int count = request.getInputStream().read(piece);
      next.complete(count < 0 ? null : ByteBuffer.wrap(piece, 0, count));
    } catch (IOException cut) {
      clientGone = true;
      next.completeExceptionally(cut);
    }
    return next;
  }

  @Override
  public void begin(int status, Map<String, List<String>> headers) {
    response.setStatus(status);
    // A filter may have set a charset, and protobuf's media type must stand alone.
    response.setCharacterEncoding(null);
    headers.forEach(
        (name, values) -> {
          String value = String.join(", ", values);
          if (name.equals("Vary")) {
            response.addHeader(name, value);
          } else {
            response.setHeader(name, value);
          }
        });
    if (status == 200 && !headers.containsKey("Content-Length") && request.isAsyncSupported()) {
      startAsync();
    }
  }

  private synchronized void startAsync() {
    if (over) {
      return;
    }
    Listener listener = new Listener();
    async = request.startAsync(request, response);
    streamsAsync = true;
    async.setTimeout(0);
    async.addListener(listener);
    try {
      response.getOutputStream().setWriteListener(listener);
    } catch (IOException gone) {
      listener.onError(gone);
    } catch (UnsupportedOperationException blockingOnly) {
      // A filter's wrapper. Its writes block, on a worker.
    }
    thread.release();
  }

  @Override
  public CompletionStage<?> write(ByteBuffer bytes) {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    if (streamsAsync) {
      synchronized (this) {
        written = done;
        unwritten = bytes;
        flushed = false;
        writeWhileReady();
      }
      return done;
    }
    try {
      response
          .getOutputStream()
          .write(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
      response.getOutputStream().flush();
      done.complete(true);
    } catch (IOException gone) {
      clientGone = true;
      done.completeExceptionally(gone);
    }
    return done;
  }

  /** The lock keeps us off a response that the container has taken back for another request. */
  private synchronized void writeWhileReady() {
    CompletableFuture<Boolean> done = written;
    if (done == null || over) {
      return;
    }
    try {
      ServletOutputStream out = response.getOutputStream();
      while (out.isReady()) {
        ByteBuffer bytes = unwritten;
        if (bytes != null) {
          unwritten = null;
          out.write(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
        } else if (!flushed) {
          flushed = true;
          out.flush();
        } else {
          written = null;
          done.complete(true);
          return;
        }
      }
    } catch (IOException | IllegalStateException gone) {
      clientGone = true;
      written = null;
      done.completeExceptionally(gone);
    }
  }

  @Override
  public void end() {
    finish(false);
  }

  @Override
  public void abort() {
    finish(true);
  }

  private synchronized void finish(boolean abort) {
    if (over) {
      return;
    }
    over = true;
    aborted = abort;
    thread.release();
    AsyncContext context = async;
    if (context != null && abort && !clientGone) {
      request.setAttribute(ABORTED, true);
      context.dispatch();
    } else if (context != null) {
      context.complete();
    }
  }

  private final class Listener implements WriteListener, AsyncListener {
    @Override
    public void onWritePossible() {
      writeWhileReady();
    }

    @Override
    public void onError(Throwable failure) {
      clientGone = true;
      try {
        finish(true);
      } catch (IllegalStateException completed) {
        // The container has ended the response itself.
      }
      disconnected.complete(true);
    }

    @Override
    public void onError(AsyncEvent event) {
      onError(event.getThrowable());
    }

    /** No time-out is set, so the container is stopping. */
    @Override
    public void onTimeout(AsyncEvent event) {
      onComplete(event);
    }

    @Override
    public void onComplete(AsyncEvent event) {
      synchronized (ServletTransport.this) {
        over = true;
      }
      disconnected.complete(true);
    }

    @Override
    public void onStartAsync(AsyncEvent event) {}
  }
}
