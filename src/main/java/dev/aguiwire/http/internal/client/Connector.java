package dev.aguiwire.http.internal.client;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.codec.WireFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The headers, time-outs and HTTP client with which requests are made. Immutable. */
public final class Connector {
  static final String NOT_REPEATED = "the POST is not sent a second time";

  private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
  private static final Pattern HEADER_VALUE = Pattern.compile("[\\t\\x20-\\x7e]*");

  /** Shared, as an HTTP client has threads and, before Java 21, no way to close it. */
  private static final Connector STANDARD =
      new Connector(new LazyClient(Duration.ofSeconds(10)), Map.of(), Duration.ofMinutes(5), false);

  private final Supplier<HttpClient> client;
  private final Map<String, Supplier<? extends @Nullable String>> headers;
  private final Duration idleTimeout;
  private final boolean http2;

  private Connector(
      Supplier<HttpClient> client,
      Map<String, Supplier<? extends @Nullable String>> headers,
      Duration idleTimeout,
      boolean http2) {
    this.client = client;
    this.headers = headers;
    this.idleTimeout = idleTimeout;
    this.http2 = http2;
  }

  /** Returns a connector with no headers and the default time-outs. */
  public static Connector standard() {
    return STANDARD;
  }

  /** Returns a connector that sends this header, in place of any other of its name. */
  public Connector withHeader(String name, String value) {
    String checked = checkValue(checkName(name), value);
    return withHeader(name, () -> checked);
  }

  /** Returns a connector that asks for this header's value at each request. */
  public Connector withHeader(String name, Supplier<? extends @Nullable String> value) {
    Map<String, Supplier<? extends @Nullable String>> copy =
        new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    copy.putAll(headers);
    copy.put(checkName(name), requireNonNull(value, "value"));
    return new Connector(client, copy, idleTimeout, http2);
  }

  /** Returns a connector with an HTTP client of its own that waits this long to connect. */
  public Connector withConnectTimeout(Duration timeout) {
    Durations.requirePositive(timeout, "the connect time-out");
    return new Connector(new LazyClient(timeout), headers, idleTimeout, http2);
  }

  /** Returns a connector that gives up after this much silence. */
  public Connector withIdleTimeout(Duration timeout) {
    return new Connector(
        client, headers, Durations.requirePositive(timeout, "the idle time-out"), http2);
  }

  /** Returns a connector that uses this client, which must not follow redirects. */
  public Connector withHttpClient(HttpClient given) {
    if (given.followRedirects() != HttpClient.Redirect.NEVER) {
      throw new IllegalArgumentException(
          "the HttpClient must use Redirect.NEVER: following a redirect would repeat the POST, and"
              + " could take the headers to another host");
    }
    return new Connector(() -> given, headers, idleTimeout, http2);
  }

  /** Returns a connector that leaves the version of HTTP over TLS to its client. */
  public Connector withHttp2() {
    return new Connector(client, headers, idleTimeout, true);
  }

  /** Prepares the request that starts a run, with this {@code Accept} header or with none. */
  public Call post(URI url, byte[] json, @Nullable String accept) {
    return call(
        url,
        "POST",
        new SingleUseBody(json),
        accept == null
            ? Map.of("Content-Type", "application/json")
            : Map.of("Content-Type", "application/json", "Accept", accept));
  }

  /** Prepares a request for a document. */
  public Call get(URI url, String accept) {
    return call(url, "GET", HttpRequest.BodyPublishers.noBody(), Map.of("Accept", accept));
  }

  /** Returns the names of the headers that were given. */
  public List<String> headerNames() {
    return List.copyOf(headers.keySet());
  }

  /** Prepares a request for the events after a sequence number. */
  public Call follow(URI runUrl, long after) {
    return call(
        runUrl,
        "GET",
        HttpRequest.BodyPublishers.noBody(),
        Map.of("Accept", WireFormat.SSE.mediaType(), "Last-Event-ID", Long.toString(after)));
  }

  /** Prepares the request that cancels a run. */
  public Call delete(URI runUrl) {
    return call(runUrl, "DELETE", HttpRequest.BodyPublishers.noBody(), Map.of());
  }

  private Call call(
      URI url, String method, HttpRequest.BodyPublisher body, Map<String, String> standard) {
    Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.forEach(
        (name, supplier) -> {
          String value = supplier.get();
          if (value != null) {
            values.put(name, checkValue(name, value));
          }
        });
    values.putAll(standard);
    // A compressor on the way would hold events back. One that does so unasked is still read.
    values.putIfAbsent("Accept-Encoding", "identity");
    HttpRequest.Builder request = HttpRequest.newBuilder(url).method(method, body);
    values.forEach(request::header);
    // In HTTP/2 the JDK puts all runs on one connection: it fails those past the server's limit of
    // streams, and Java 17 cuts them all at a GOAWAY. Without TLS it asks to upgrade to h2c, at
    // which some servers drop the request's body.
    if (!http2 || url.getScheme().equalsIgnoreCase("http")) {
      request.version(HttpClient.Version.HTTP_1_1);
    }
    return new Call(client.get(), request.build(), idleTimeout, Secrets.of(url, values));
  }

  private static String checkName(String name) {
    if (!HEADER_NAME.matcher(name).matches()) {
      // Not quoted: a value may have been given in its place.
      throw new IllegalArgumentException("a header's name has a character that HTTP forbids there");
    }
    // Throws for the names that the JDK keeps to itself, such as Host.
    HttpRequest.newBuilder().header(name, "x");
    return name;
  }

  /** The JDK would refuse these too, but with the value in its message. */
  private static String checkValue(String name, String value) {
    String stripped = value.strip();
    if (!HEADER_VALUE.matcher(stripped).matches()) {
      throw new IllegalArgumentException(
          "the value of the header " + name + " has a character that is not printable ASCII");
    }
    return stripped;
  }

  private static final class LazyClient implements Supplier<HttpClient> {
    private final Duration connectTimeout;
    private @Nullable HttpClient client;

    LazyClient(Duration connectTimeout) {
      this.connectTimeout = connectTimeout;
    }

    @Override
    public synchronized HttpClient get() {
      if (client == null) {
        client = HttpClient.newBuilder().connectTimeout(connectTimeout).build();
      }
      return client;
    }
  }

  /** The JDK repeats a POST after a 401 with an Authenticator, or where a property tells it to. */
  private static final class SingleUseBody implements HttpRequest.BodyPublisher {
    private final HttpRequest.BodyPublisher bytes;
    private final AtomicBoolean sent = new AtomicBoolean();

    SingleUseBody(byte[] body) {
      this.bytes = HttpRequest.BodyPublishers.ofByteArray(body);
    }

    @Override
    public long contentLength() {
      return bytes.contentLength();
    }

    @Override
    public void subscribe(Flow.Subscriber<? super ByteBuffer> subscriber) {
      if (sent.getAndSet(true)) {
        throw new UncheckedIOException(new IOException(NOT_REPEATED));
      }
      bytes.subscribe(subscriber);
    }
  }
}
