package dev.aguiwire.http;

import java.nio.ByteBuffer;
import java.security.Principal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * One request and its response, on a server of your choice. Implement it to mount an endpoint on
 * WebFlux, Vert.x or Netty, and pass an instance for each request to {@link AgentEndpoint#handle}.
 *
 * <p>The endpoint calls {@link #begin} once, then {@link #write} any number of times, then {@link
 * #end}. It may {@link #read} before and after {@code begin}, and {@link #abort} at any time. At
 * most one read and one write are outstanding, which is the back-pressure. The endpoint keeps the
 * time-outs.
 *
 * <p>Calls come from the endpoint's own threads and, but for {@code abort}, one at a time. None
 * should block. Any thread, an event loop included, may complete a stage.
 *
 * @since 1.1
 */
public interface EndpointTransport {
  /** Returns the request's method, such as {@code POST}. */
  String method();

  /** Returns the request's whole path, not decoded. */
  String path();

  /**
   * Returns the part of the path below where the endpoint is mounted: {@code /connect} for {@code
   * /agent/connect} under {@code /agent}, and empty or {@code /} for the endpoint's own URL.
   */
  String subpath();

  /** Returns the request's query, not decoded, or null if it has none. */
  @Nullable String query();

  /** Returns the values of a request header, whatever the case of its name. */
  List<String> headers(String name);

  /** Returns the user whom the server has authenticated; by default null, for nobody. */
  default @Nullable Principal principal() {
    return null;
  }

  /**
   * Asks for the next piece of the request's body. The buffer may be reused from the next call on.
   *
   * @return a stage to complete when the piece arrives, with null at the end of the body, or
   *     exceptionally if the body broke off
   */
  CompletionStage<@Nullable ByteBuffer> read();

  /**
   * Sets the response's status and adds its headers. Unless they hold {@code Content-Length} or the
   * status is 204, the body is a stream.
   */
  void begin(int status, Map<String, List<String>> headers);

  /**
   * Sends and flushes a piece of the response's body, and the head if that has not gone yet. The
   * piece may be empty, and is the transport's to keep.
   *
   * @return a stage to complete when the connection can take more, or exceptionally if the client
   *     has gone
   */
  CompletionStage<?> write(ByteBuffer bytes);

  /** Ends the response in good order. */
  void end();

  /**
   * Drops the connection, or in HTTP/2 the stream, so that the client cannot take the response for
   * whole. Outstanding stages need not be completed.
   */
  void abort();

  /**
   * Takes an action to run when the client hangs up, or now if it has. By default it is never run,
   * and the endpoint learns of a hang-up when a write fails.
   */
  default void onDisconnect(Runnable action) {}

  /**
   * Runs, on the calling thread, a step that comes before the response: the authenticator, or the
   * start of the run. Override it to put the request's context, such as its trace, into
   * thread-locals meanwhile.
   */
  default void inContext(Runnable step) {
    step.run();
  }
}
