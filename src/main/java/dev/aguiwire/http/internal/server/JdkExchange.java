package dev.aguiwire.http.internal.server;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.Principal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An exchange on the JDK's HTTP server. */
public final class JdkExchange implements Exchange {
  private static final long MAX_DISCARDED_BYTES = 256L << 20;

  private final HttpExchange exchange;
  private final StallWatch watch;

  public JdkExchange(HttpExchange exchange, StallWatch watch) {
    this.exchange = exchange;
    this.watch = watch;
  }

  /**
   * Answers the request. A failure is left to reach the server, with the exchange unclosed: only
   * then does it forget the connection, and drop it without the last chunk that marks a clean end.
   */
  public void answerWith(Responder responder) throws IOException {
    responder.answer(this);
    watch.run(exchange::close);
  }

  @Override
  public String method() {
    return exchange.getRequestMethod();
  }

  @Override
  public String path() {
    return exchange.getRequestURI().getRawPath();
  }

  @Override
  public @Nullable String query() {
    return exchange.getRequestURI().getRawQuery();
  }

  @Override
  public @Nullable String header(String name) {
    List<String> values = exchange.getRequestHeaders().get(name);
    return values == null ? null : String.join(", ", values);
  }

  @Override
  public @Nullable Principal principal() {
    return exchange.getPrincipal();
  }

  @Override
  public InputStream body() {
    return watch.guard(exchange.getRequestBody());
  }

  @Override
  public void setHeader(String name, String value) {
    exchange.getResponseHeaders().set(name, value);
  }

  @Override
  public void addHeader(String name, String value) {
    exchange.getResponseHeaders().add(name, value);
  }

  @Override
  public void respond(int status, byte[] body) throws IOException {
    if (body.length == 0 || method().equals("HEAD")) {
      watch.run(() -> exchange.sendResponseHeaders(status, -1));
      return;
    }
    watch.run(() -> exchange.sendResponseHeaders(status, body.length));
    OutputStream out = watch.guard(exchange.getResponseBody());
    out.write(body);
    out.flush();
    discardRequest();
  }

  /**
   * Closing on unread bytes resets the connection, and a client still sending misses the answer.
   */
  private void discardRequest() throws IOException {
    InputStream in = body();
    byte[] buffer = new byte[8192];
    long left = MAX_DISCARDED_BYTES;
    for (int count; left > 0 && (count = in.read(buffer)) >= 0; ) {
      left -= count;
    }
  }

  @Override
  public OutputStream openStream() throws IOException {
    // This server closes spare idle connections unannounced, and a POST that meets one is not
    // repeated.
    setHeader("Connection", "close");
    watch.run(() -> exchange.sendResponseHeaders(200, 0));
    return watch.guard(exchange.getResponseBody());
  }
}
