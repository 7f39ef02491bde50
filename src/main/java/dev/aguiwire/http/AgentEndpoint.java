package dev.aguiwire.http;

import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpHandler;
import dev.aguiwire.capability.AgentCapabilities;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.host.AgentHost;
import dev.aguiwire.http.internal.client.Durations;
import dev.aguiwire.http.internal.server.EndpointSettings;
import dev.aguiwire.http.internal.server.HostedRuns;
import dev.aguiwire.http.internal.server.JdkServer;
import dev.aguiwire.http.internal.server.JdkTransport;
import dev.aguiwire.http.internal.server.MemoryBudget;
import dev.aguiwire.http.internal.server.OriginPolicy;
import dev.aguiwire.http.internal.server.PublisherFeed;
import dev.aguiwire.http.internal.server.RelayedRuns;
import dev.aguiwire.http.internal.server.Responder;
import dev.aguiwire.http.internal.server.Runs;
import dev.aguiwire.internal.OptionalDependency;
import dev.aguiwire.internal.Text;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RemoteAgent;
import dev.aguiwire.run.RunOptions;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.Pipeline;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An agent's HTTP interface, to be served by {@link #serve(int)}, mounted as a {@link #handler()},
 * wrapped in an {@link AgentServlet} or {@linkplain #handle given the requests} of any other
 * server.
 *
 * <p>A {@code POST} of a {@code RunAgentInput} starts a run, and is answered with its events, each
 * flushed as it comes. A request that cannot start a run is answered with an error status and an
 * RFC 9457 problem document. Unless told otherwise an endpoint speaks only SSE and refuses calls
 * from the pages of other origins.
 *
 * <p>An endpoint is immutable and safe to share between threads.
 */
public final class AgentEndpoint {

  /** Decides who is calling. It runs before the request's body is read. */
  @FunctionalInterface
  public interface Authenticator {
    /**
     * Returns the name of the caller's principal, or null to refuse the request with status 401. An
     * exception is logged, and answered with status 500 without its text.
     */
    @Nullable String authenticate(EndpointRequest request) throws Exception;
  }

  /** The socket is the buffer. More here would be heap that every slow reader holds. */
  private static final int BUFFERED_EVENTS = 6;

  private final EndpointSettings settings;
  private final Responder responder;

  private AgentEndpoint(EndpointSettings settings) {
    this.settings = settings;
    this.responder = new Responder(settings, settings.origins);
  }

  /** Returns an endpoint that runs the agent for each request, and cancels it on a disconnect. */
  public static AgentEndpoint of(Agent agent) {
    requireNonNull(agent, "agent");
    return perPrincipal(principal -> agent);
  }

  /**
   * Returns an endpoint for a host, whose runs outlive their connections. Events carry their
   * sequence numbers as SSE ids. With the query {@code ?threadId=…&runId=…}, a {@code GET} follows
   * a run after its {@code Last-Event-ID} and a {@code DELETE} cancels it.
   */
  public static AgentEndpoint of(AgentHost host) {
    return new AgentEndpoint(new EndpointSettings(new HostedRuns(requireNonNull(host, "host"))));
  }

  /**
   * Returns an endpoint like {@link #of(Agent)}, with the agent made for the caller's principal.
   */
  public static AgentEndpoint perPrincipal(Function<String, ? extends Agent> agents) {
    requireNonNull(agents, "agents");
    Runs runs =
        (principal, request, input, settings) ->
            PublisherFeed.of(
                RunWriter.publish(
                    input,
                    agents.apply(principal),
                    settings.runOptions.withBufferSize(BUFFERED_EVENTS).withPrincipal(principal)));
    return new AgentEndpoint(new EndpointSettings(runs));
  }

  /**
   * Returns an endpoint that passes on the events of another source, such as an {@link
   * AgentClient}, through the {@linkplain #withPipeline pipeline's} middleware, if any. Nothing
   * checks their order. If the source fails, the caller gets status 502 before the first event and
   * a {@code RUN_ERROR} after it.
   */
  public static AgentEndpoint relaying(RemoteAgent source) {
    requireNonNull(source, "source");
    return relayingPerRequest((principal, request) -> source);
  }

  /**
   * Returns an endpoint like {@link #relaying}, with the source chosen for each request from the
   * caller's principal and headers. No header goes on to the source unless the function adds it.
   *
   * @since 1.1
   */
  public static AgentEndpoint relayingPerRequest(
      BiFunction<String, EndpointRequest, ? extends RemoteAgent> sources) {
    requireNonNull(sources, "sources");
    Runs runs =
        new RelayedRuns((principal, head) -> sources.apply(principal, new EndpointRequest(head)));
    return new AgentEndpoint(new EndpointSettings(runs));
  }

  /**
   * Returns an endpoint that asks the authenticator about each request. Without one, the principal
   * is the one that the server or servlet container has authenticated, else {@code "anonymous"}.
   */
  public AgentEndpoint withAuthenticator(Authenticator authenticator) {
    requireNonNull(authenticator, "authenticator");
    return with(
        copy ->
            copy.authentication = head -> authenticator.authenticate(new EndpointRequest(head)));
  }

  /**
   * Returns an endpoint that pages of these origins may call, with credentials.
   *
   * @param origins each as a browser sends it, such as {@code http://localhost:5173}; {@code *}
   *     admits every origin, but without cookies
   * @throws IllegalArgumentException if one is not an origin
   */
  public AgentEndpoint withAllowedOrigins(String... origins) {
    OriginPolicy policy = OriginPolicy.allowing(List.of(origins));
    return with(copy -> copy.origins = policy);
  }

  /**
   * Returns an endpoint that answers in protobuf whenever {@code Accept} admits it, as a wildcard
   * does. That wire has neither keep-alives nor ids. It needs protobuf-java.
   */
  public AgentEndpoint withProtobuf() {
    OptionalDependency.PROTOBUF.require("AgentEndpoint.withProtobuf");
    return with(copy -> copy.protobuf = true);
  }

  /**
   * Returns an endpoint that sends an SSE comment after this much silence; 5 seconds by default. A
   * failed write is also how the endpoint learns that a client has left.
   */
  public AgentEndpoint withKeepAlive(Duration interval) {
    Durations.requirePositive(interval, "the keep-alive interval");
    return with(copy -> copy.keepAlive = interval);
  }

  /**
   * Returns an endpoint that drops a client that makes one read or write wait this long, or that is
   * still sending this long after its request was refused; 60 seconds by default.
   */
  public AgentEndpoint withStallTimeout(Duration timeout) {
    Durations.requirePositive(timeout, "the stall time-out");
    return with(copy -> copy.stallTimeout = timeout);
  }

  /**
   * Returns an endpoint that answers 408 unless a request's whole body arrives within this time; 60
   * seconds by default. It does not limit the run.
   *
   * @since 1.1
   */
  public AgentEndpoint withRequestTimeout(Duration timeout) {
    Durations.requirePositive(timeout, "the request time-out");
    return with(copy -> copy.requestTimeout = timeout);
  }

  /**
   * Returns an endpoint whose requests in flight may take this much heap between them, once parsed.
   * A request that needs more by itself gets status 413, and one that finds no room 503. Small
   * requests may use a quarter more. By default all endpoints share half of the JVM's maximum heap.
   *
   * @since 1.1
   */
  public AgentEndpoint withRequestMemory(long bytes) {
    if (bytes < 1) {
      throw new IllegalArgumentException("the request memory must be positive but was " + bytes);
    }
    return with(copy -> copy.memory = new MemoryBudget(bytes));
  }

  /** Returns an endpoint that applies these limits, the size of a request among them. */
  public AgentEndpoint withLimits(Limits limits) {
    requireNonNull(limits, "limits");
    return with(copy -> copy.limits = limits);
  }

  /**
   * Returns an endpoint that {@linkplain Pipeline#admit admits} requests by this pipeline's
   * protocol version and tolerance of nulls. The limits remain the endpoint's. A {@linkplain
   * #relaying relay} also runs its middleware on the events that it passes on; other endpoints do
   * not.
   */
  public AgentEndpoint withPipeline(Pipeline pipeline) {
    requireNonNull(pipeline, "pipeline");
    return with(copy -> copy.pipeline = pipeline);
  }

  /**
   * Returns an endpoint that writes an {@link Agent}'s runs with these options, but for their
   * buffer size: an agent waits once it is 8 events ahead of the socket. Requests are admitted by
   * their protocol version, if that is later than the pipeline's. A host has its own options.
   */
  public AgentEndpoint withRunOptions(RunOptions options) {
    requireNonNull(options, "options");
    return with(copy -> copy.runOptions = options);
  }

  /**
   * Returns an endpoint for clients that stop a hosted run by hanging up, as the official ones do.
   * A run that nobody has followed for the grace, on any replica, is cancelled. A new run by the
   * same principal cancels the one under way on its thread and starts at once, followed or not,
   * since a hang-up shows only when a write fails.
   *
   * @param grace long enough for a page to reload, or a client to rejoin
   * @throws IllegalArgumentException if it is negative
   * @throws IllegalStateException if the endpoint has no host; its runs end with their connections
   * @since 1.1
   */
  public AgentEndpoint withCancelOnDisconnect(Duration grace) {
    if (!(settings.runs instanceof HostedRuns hosted)) {
      throw new IllegalStateException(
          "only a host's runs outlive their connections; this endpoint cancels at once");
    }
    var cancelling = new HostedRuns(hosted.host().withCancelOnDisconnect(grace));
    return with(copy -> copy.runs = cancelling);
  }

  /**
   * Returns an endpoint that refuses a request without {@code threadId}, as the specification has
   * it. By default only a host's endpoint accepts one, and makes a thread for it.
   *
   * @since 1.1
   */
  public AgentEndpoint withThreadIdRequired() {
    return with(copy -> copy.threadIdRequired = true);
  }

  /**
   * Returns an endpoint with routes for a page that knows only its thread, below the path where it
   * is mounted. Every other path is then status 404.
   *
   * <ul>
   *   <li>{@code POST /connect} {@linkplain AgentHost#connect restates} a hosted thread.
   *   <li>{@code DELETE ?threadId=…} cancels the hosted run that is under way on it.
   *   <li>{@code GET /capabilities} gives the {@linkplain #withCapabilities capabilities}.
   * </ul>
   *
   * @since 1.1
   */
  public AgentEndpoint withThreadRoutes() {
    return withThreadRoutes("/");
  }

  /**
   * Returns an endpoint like {@link #withThreadRoutes()}, at a path below where it is mounted.
   *
   * @param path such as {@code /agent}
   * @throws IllegalArgumentException unless it begins with a slash
   * @since 1.1
   */
  public AgentEndpoint withThreadRoutes(String path) {
    if (!path.startsWith("/")) {
      throw new IllegalArgumentException(
          "expected a path such as /agent but was " + Text.quote(path));
    }
    String route = path.replaceAll("^/|/$", "");
    return with(copy -> copy.route = route);
  }

  /**
   * Returns an endpoint that declares these capabilities, and so has the {@linkplain
   * #withThreadRoutes() routes}. By default it declares only its transport.
   *
   * @since 1.1
   */
  public AgentEndpoint withCapabilities(AgentCapabilities capabilities) {
    requireNonNull(capabilities, "capabilities");
    return with(
        copy -> {
          copy.capabilities = capabilities;
          copy.route = copy.route == null ? "" : copy.route;
        });
  }

  /**
   * Serves this endpoint on the loopback address, at every path, until the server is closed.
   *
   * @param port the port, or 0 for a free one
   */
  public AgentServer serve(int port) throws IOException {
    return serve(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
  }

  /** Serves this endpoint on the given address, at every path, until the server is closed. */
  public AgentServer serve(InetSocketAddress address) throws IOException {
    return new AgentServer(JdkServer.start(settings, address));
  }

  /**
   * Returns a handler for a server of your own. Give that server an executor: each open stream
   * holds a thread, and the JDK's default has only one.
   */
  public HttpHandler handler() {
    return exchange -> JdkTransport.handle(exchange, responder);
  }

  /**
   * Answers one request of a server that does not block, such as WebFlux or Vert.x. It returns at
   * once and works on other threads, so an event loop may call it.
   *
   * @return a stage that completes, never exceptionally, when the response has ended or been
   *     dropped
   * @since 1.1
   */
  public CompletionStage<@Nullable Void> handle(EndpointTransport transport) {
    return responder.answer(requireNonNull(transport, "transport"), null);
  }

  Responder responder() {
    return responder;
  }

  private AgentEndpoint with(Consumer<EndpointSettings> change) {
    EndpointSettings copy = settings.copy();
    change.accept(copy);
    return new AgentEndpoint(copy);
  }
}
