package dev.aguiwire.http.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.http.TransportException.Kind;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonObject;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Flow;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/**
 * One request and its answer. The JDK's own input stream would not do: it has no idle time-out, and
 * when the connection breaks it discards bytes that had arrived.
 */
public final class Call extends Response {
  private static final int MAX_ERROR_BYTES = 64 * 1024;
  private static final int MAX_EXCERPT = 300;
  private static final Duration ERROR_BODY_PATIENCE = Duration.ofSeconds(2);
  private static final Pattern STATUS_IN_FAILURE =
      Pattern.compile("(?:^Tunnel failed, got:|header missing for response code) (\\d{3})");
  private static final Pattern CHALLENGE_IN_FAILURE =
      Pattern.compile(
          "No credentials provided|too many authentication attempts|" + Connector.NOT_REPEATED);

  private sealed interface Signal {}

  private record Head(int status, HttpHeaders headers) implements Signal {}

  private record Data(List<ByteBuffer> buffers) implements Signal {}

  private record End(@Nullable Throwable failure) implements Signal {}

  private final HttpClient client;
  private final HttpRequest request;
  private final Duration idleTimeout;
  private final Secrets secrets;
  private final BlockingQueue<Signal> signals = new LinkedBlockingQueue<>();
  private final Queue<ByteBuffer> unread = new ArrayDeque<>();
  private volatile @Nullable Future<?> exchange;
  private volatile Flow.@Nullable Subscription subscription;
  private volatile boolean closed;
  private volatile boolean handled;
  private volatile boolean received;
  private @Nullable Head head;
  private @Nullable Decompression decompression;
  private @Nullable Long deadline;
  private boolean ended;

  Call(HttpClient client, HttpRequest request, Duration idleTimeout, Secrets secrets) {
    this.client = client;
    this.request = request;
    this.idleTimeout = idleTimeout;
    this.secrets = secrets;
  }

  /** Sends the request, and returns the status of its answer. */
  public int send() throws CallFailure {
    if (closed) {
      throw CallFailure.cancelled(request.uri());
    }
    CompletableFuture<HttpResponse<Void>> response = client.sendAsync(request, this::receive);
    exchange = response;
    var unused =
        response.whenComplete(
            (done, failure) -> {
              // A proxy's refusal of a tunnel comes as a response that no body handler has seen.
              if (done != null && !handled) {
                signals.add(new Head(done.statusCode(), done.headers()));
              }
              signals.add(new End(failure));
            });
    if (closed) {
      response.cancel(true);
    }
    head = (Head) next(idleTimeout);
    if (Decompression.CODINGS.contains(coding())) {
      decompression = new Decompression(coding(), this::readSent);
    }
    return head.status();
  }

  @Override
  public WireFormat open() throws CallFailure {
    int status = send();
    requireSuccess();
    if (status == 204 && request.method().equals("GET")) {
      return WireFormat.SSE;
    }
    return format().orElseThrow(this::wrongContentType);
  }

  /** Returns the status of the answer, or 0 before there is one. */
  public int status() {
    return head == null ? 0 : head.status();
  }

  /** Returns the answer's {@code Content-Type}, fit to be shown. */
  public Optional<String> contentType() {
    return requireNonNull(head).headers().firstValue("Content-Type").map(secrets::hide);
  }

  /** Returns the wire that the answer declares, if it is one of AG-UI's two. */
  public Optional<WireFormat> format() {
    return contentType()
        .flatMap(WireFormat::ofContentType)
        .filter(format -> format.equals(WireFormat.SSE) || format.equals(WireFormat.PROTOBUF));
  }

  /** Returns the credentials that the request carries. */
  public Secrets secrets() {
    return secrets;
  }

  /** Fails unless the status is 2xx, with what the body says. */
  public void requireSuccess() throws CallFailure {
    int status = status();
    if (status / 100 == 2) {
      requireReadableCoding();
      return;
    }
    String body = drainForMessage();
    JsonObject problem = Problems.parse(body);
    String said =
        status / 100 == 3
            ? ", a redirect" + redirectTarget() + ", which is not followed"
            : excerpt(problem == null ? body : Problems.summary(problem));
    throw new CallFailure(
        Kind.ERROR_STATUS, answeredWith(status, status == 407) + said, status, problem, null);
  }

  private String answeredWith(int status, boolean proxy) {
    return (proxy ? "the proxy for " : "") + where() + " answered with status " + status;
  }

  private String coding() {
    String coding = String.join(", ", requireNonNull(head).headers().allValues("Content-Encoding"));
    return coding.isBlank() ? "identity" : coding.strip().toLowerCase(Locale.ROOT);
  }

  private boolean isReadable() {
    return decompression != null || coding().equals("identity");
  }

  private void requireReadableCoding() throws CallFailure {
    if (!isReadable()) {
      close();
      String coding = Text.quote(secrets.hide(coding()));
      throw failure(
          Kind.WRONG_CONTENT_TYPE,
          where()
              + " answered with Content-Encoding "
              + coding
              + ", which is neither gzip nor deflate",
          null);
    }
  }

  private String redirectTarget() {
    return requireNonNull(head)
        .headers()
        .firstValue("Location")
        .map(target -> " to " + Text.quote(secrets.hide(target).replaceFirst("\\?.*", "")))
        .orElse("");
  }

  CallFailure wrongContentType() {
    String found = contentType().map(Text::quote).orElse("no content type");
    String said = excerpt(drainForMessage());
    return failure(
        Kind.WRONG_CONTENT_TYPE,
        where() + " answered with " + found + " instead of text/event-stream" + said,
        null);
  }

  private static String excerpt(String text) {
    String line = text.strip().replaceAll("\\s+", " ");
    return line.isEmpty() ? "" : ": " + Text.safe(Text.shorten(line, MAX_EXCERPT));
  }

  /** Reads as much of an unwanted body as comes quickly, and ends the call. */
  private String drainForMessage() {
    byte[] body = new byte[MAX_ERROR_BYTES];
    int size = 0;
    deadline = System.nanoTime() + ERROR_BODY_PATIENCE.toNanos();
    try {
      for (int count; isReadable() && (count = read(body, size, body.length - size)) > 0; ) {
        size += count;
      }
    } catch (CallFailure incomplete) {
      // The status or content type is the failure to report, with whatever came of the body.
    }
    close();
    return secrets.hide(new String(body, 0, size, UTF_8));
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws CallFailure {
    if (length == 0) {
      return 0;
    }
    if (decompression == null) {
      return readSent(buffer, offset, length);
    }
    try {
      return decompression.read(buffer, offset, length);
    } catch (CallFailure failure) {
      throw failure;
    } catch (IOException corrupt) {
      close();
      throw failure(
          Kind.CONNECTION_CUT, "the answer of " + where() + " is not valid " + coding(), corrupt);
    }
  }

  private int readSent(byte[] buffer, int offset, int length) throws CallFailure {
    Duration patience =
        deadline == null ? idleTimeout : Duration.ofNanos(deadline - System.nanoTime());
    return fill(patience) ? take(buffer, offset, length) : -1;
  }

  private int take(byte[] buffer, int offset, int length) {
    ByteBuffer first = unread.element();
    int count = Math.min(length, first.remaining());
    first.get(buffer, offset, count);
    if (!first.hasRemaining()) {
      unread.remove();
    }
    return count;
  }

  /** Waits until there are unread bytes, and returns false if the body has ended instead. */
  private boolean fill(Duration patience) throws CallFailure {
    while (unread.isEmpty() && !ended) {
      if (next(patience) instanceof Data data) {
        data.buffers().stream().filter(ByteBuffer::hasRemaining).forEach(unread::add);
        requireNonNull(subscription).request(1);
      } else {
        ended = true;
      }
    }
    return !unread.isEmpty();
  }

  private Signal next(Duration patience) throws CallFailure {
    Signal signal = null;
    try {
      signal = closed ? null : new Wait(patience).signal();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      close();
    }
    if (closed) {
      throw CallFailure.cancelled(request.uri());
    }
    if (signal == null) {
      close();
      throw failure(
          Kind.IDLE_TIMEOUT,
          where() + " sent nothing for " + Durations.describe(idleTimeout) + ", the idle time-out",
          null);
    }
    if (signal instanceof End end && end.failure() != null) {
      close();
      throw broken(end.failure());
    }
    return signal;
  }

  private CallFailure broken(Throwable thrown) {
    Throwable cause =
        thrown instanceof CompletionException && thrown.getCause() != null
            ? thrown.getCause()
            : thrown;
    CallFailure refusal = head == null ? refusalIn(cause) : null;
    if (refusal != null) {
      return refusal;
    }
    String obstacle = head == null ? obstacleToConnecting(cause) : null;
    if (obstacle != null) {
      return failure(Kind.UNREACHABLE, "could not connect to " + where() + ": " + obstacle, cause);
    }
    String when = head == null ? "before it answered" : "in the middle of its answer";
    return failure(Kind.CONNECTION_CUT, "the connection to " + where() + " was cut " + when, cause);
  }

  /** The JDK keeps some error statuses to itself, and tells of them only in an exception's text. */
  private @Nullable CallFailure refusalIn(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      String text = String.valueOf(cause.getMessage());
      Matcher named = STATUS_IN_FAILURE.matcher(text);
      if (named.find()) {
        int status = Integer.parseInt(named.group(1));
        return new CallFailure(
            Kind.ERROR_STATUS, answeredWith(status, status != 401), status, null, failure);
      }
      if (client.authenticator().isPresent() && CHALLENGE_IN_FAILURE.matcher(text).find()) {
        return failure(
            Kind.ERROR_STATUS,
            where()
                + " or its proxy asked for credentials (status 401 or 407), and the HttpClient's"
                + " Authenticator could not supply them; send Authorization or"
                + " Proxy-Authorization with withHeader instead",
            failure);
      }
    }
    return null;
  }

  private static @Nullable String obstacleToConnecting(Throwable failure) {
    if (failure instanceof HttpConnectTimeoutException) {
      return "the connect time-out passed";
    }
    if (failure instanceof SSLHandshakeException) {
      return "the TLS handshake failed: " + Text.safe(String.valueOf(failure.getMessage()));
    }
    if (!(failure instanceof ConnectException)) {
      return null;
    }
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof UnresolvedAddressException) {
        return "the host's name is unknown";
      }
    }
    return "nothing accepts connections there";
  }

  private CallFailure failure(Kind kind, String description, @Nullable Throwable cause) {
    return new CallFailure(kind, description, status(), null, cause);
  }

  private String where() {
    return Urls.display(request.uri());
  }

  @Override
  public void close() {
    closed = true;
    signals.add(new End(null));
    Future<?> pending = exchange;
    if (pending == null || received) {
      return;
    }
    Flow.Subscription reading = subscription;
    if (reading != null) {
      reading.cancel();
    }
    pending.cancel(true);
  }

  private HttpResponse.BodySubscriber<Void> receive(HttpResponse.ResponseInfo info) {
    handled = true;
    signals.add(new Head(info.statusCode(), info.headers()));
    return HttpResponse.BodySubscribers.fromSubscriber(new Receiver());
  }

  /**
   * The JDK reports some failures through the common pool, which must add a thread if its own are
   * the ones that wait here.
   */
  private final class Wait implements ForkJoinPool.ManagedBlocker {
    private final Duration patience;
    private @Nullable Signal signal;

    Wait(Duration patience) {
      this.patience = patience;
    }

    @Nullable Signal signal() throws InterruptedException {
      ForkJoinPool.managedBlock(this);
      return signal;
    }

    @Override
    public boolean isReleasable() {
      return false;
    }

    @Override
    public boolean block() throws InterruptedException {
      signal = signals.poll(NANOSECONDS.convert(patience), NANOSECONDS);
      return true;
    }
  }

  /** Takes the body one batch at a time. */
  private final class Receiver implements Flow.Subscriber<List<ByteBuffer>> {
    @Override
    public void onSubscribe(Flow.Subscription given) {
      subscription = given;
      if (closed) {
        given.cancel();
      } else {
        given.request(1);
      }
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
      signals.add(new Data(buffers));
    }

    @Override
    public void onError(Throwable failure) {
      signals.add(new End(failure));
    }

    @Override
    public void onComplete() {
      received = true;
      signals.add(new End(null));
    }
  }
}
