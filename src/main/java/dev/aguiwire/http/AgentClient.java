package dev.aguiwire.http;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.event.Event;
import dev.aguiwire.http.internal.client.Call;
import dev.aguiwire.http.internal.client.CallFailure;
import dev.aguiwire.http.internal.client.Connector;
import dev.aguiwire.http.internal.client.Durations;
import dev.aguiwire.http.internal.client.RejoinPolicy;
import dev.aguiwire.http.internal.client.RejoiningResponse;
import dev.aguiwire.http.internal.client.Response;
import dev.aguiwire.http.internal.client.RunPosition;
import dev.aguiwire.http.internal.client.Urls;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.OptionalDependency;
import dev.aguiwire.internal.flow.BoundedPublisher;
import dev.aguiwire.run.RemoteAgent;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.PipelineSession;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.TranscriptListener;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Flow;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A client for one AG-UI endpoint, on {@code java.net.http}.
 *
 * <p>{@link #conversation()} keeps messages and state over turns, and {@link #run} gives those of a
 * single run; both pass the stream through a {@link Pipeline}. {@link #open} and {@link #publish}
 * give the events themselves, as they were sent, and so does {@link #follow}: these skip the
 * pipeline, which the specification asks of a consumer.
 *
 * <p>The client sends each {@code POST} once and follows no redirect, so its headers go only to the
 * URLs that it was given. A failure in HTTP is a {@link TransportException}. A client is immutable,
 * safe to share between threads, and needs no closing.
 */
public final class AgentClient implements RemoteAgent {
  private static final int BUFFERED_EVENTS = 16;

  private final Settings settings;

  private AgentClient(Settings settings) {
    this.settings = settings;
  }

  /**
   * Returns a client for the endpoint at this URL.
   *
   * @throws IllegalArgumentException unless it is an http or https URL with no user name in it
   */
  public static AgentClient of(URI url) {
    return new AgentClient(new Settings(Urls.require(url)));
  }

  /** Returns a client for the endpoint at this URL, as {@link #of(URI)} does. */
  public static AgentClient of(String url) {
    return of(Urls.parse(url));
  }

  /**
   * Returns a client that sends this header with every request, in place of any other of its name.
   * {@code Accept}, {@code Content-Type} and {@code Last-Event-ID} remain the client's own.
   */
  public AgentClient withHeader(String name, String value) {
    return with(copy -> copy.connector = copy.connector.withHeader(name, value));
  }

  /**
   * Returns a client that asks for a header's value at each request, as for a token that expires.
   * For null it sends no such header.
   */
  public AgentClient withHeader(String name, Supplier<@Nullable String> value) {
    return with(copy -> copy.connector = copy.connector.withHeader(name, value));
  }

  /**
   * Returns a client that waits this long for a connection; 10 seconds by default. It has an {@link
   * HttpClient} of its own, in place of one given to {@link #withHttpClient}.
   */
  public AgentClient withConnectTimeout(Duration timeout) {
    return with(copy -> copy.connector = copy.connector.withConnectTimeout(timeout));
  }

  /**
   * Returns a client that gives up when it has waited this long for the answer to begin, or for its
   * next byte; 5 minutes by default. A keep-alive counts as a byte.
   */
  public AgentClient withIdleTimeout(Duration timeout) {
    return with(copy -> copy.connector = copy.connector.withIdleTimeout(timeout));
  }

  /**
   * Returns a client that uses this HTTP client, with its proxy, TLS settings and connect time-out.
   *
   * @throws IllegalArgumentException if it follows redirects
   */
  public AgentClient withHttpClient(HttpClient client) {
    return with(copy -> copy.connector = copy.connector.withHttpClient(client));
  }

  /**
   * Returns a client that offers HTTP/2 over TLS, for a server that speaks nothing else. By default
   * each run has an HTTP/1.1 connection of its own. In HTTP/2 all share one: runs past the server's
   * limit of streams fail, and on Java 17 a server that retires the connection cuts them all.
   *
   * @since 1.1
   */
  public AgentClient withHttp2() {
    return with(copy -> copy.connector = copy.connector.withHttp2());
  }

  /**
   * Returns a client that asks for protobuf, and reads SSE where that is what comes. It needs
   * protobuf-java. A client that {@linkplain #withRejoin rejoins} asks for SSE alone, the wire with
   * ids.
   */
  public AgentClient withProtobuf() {
    OptionalDependency.PROTOBUF.require("AgentClient.withProtobuf");
    return with(copy -> copy.protobuf = true);
  }

  /**
   * Returns a client that rejoins a hosted run when its stream breaks, with no event lost or
   * doubled. It asks with a {@code GET} and {@code Last-Event-ID}, so it cannot start a second run.
   * Where the server gave no ids or does not know the run, the break is reported as usual.
   *
   * @param replicas other URLs that serve the same runs, tried in turn with this client's own. They
   *     receive its headers.
   */
  public AgentClient withRejoin(URI... replicas) {
    List<URI> endpoints =
        Stream.concat(Stream.of(settings.url), Stream.of(replicas).map(Urls::require)).toList();
    return with(copy -> copy.rejoinAt = endpoints);
  }

  /**
   * Returns a client that begins no attempt to rejoin this long after a break; 30 seconds by
   * default.
   */
  public AgentClient withRejoinTimeout(Duration timeout) {
    Durations.requirePositive(timeout, "the rejoin time-out");
    return with(copy -> copy.rejoinTimeout = timeout);
  }

  /** Returns a client that prepares requests and builds transcripts with this pipeline. */
  public AgentClient withPipeline(Pipeline pipeline) {
    requireNonNull(pipeline, "pipeline");
    return with(copy -> copy.pipeline = pipeline);
  }

  /** Returns a client that applies these limits, in place of its pipeline's. */
  public AgentClient withLimits(Limits limits) {
    requireNonNull(limits, "limits");
    return with(copy -> copy.limits = limits);
  }

  /** Returns a client whose publishers read on this executor, rather than each on a new thread. */
  public AgentClient withExecutor(Executor executor) {
    requireNonNull(executor, "executor");
    return with(copy -> copy.executor = executor);
  }

  /** Begins a conversation on a new thread id. Nothing is sent before its first turn. */
  public Conversation conversation() {
    return conversation(Transcript.empty());
  }

  /** Goes on with a conversation from its transcript. */
  public Conversation conversation(Transcript transcript) {
    return new Conversation(new OverHttp(), transcript);
  }

  /** Runs the agent and waits for the end, as {@link #run(RunAgentInput, TranscriptListener)}. */
  public Transcript run(RunAgentInput input) {
    return run(input, TranscriptListener.NONE);
  }

  /**
   * Runs the agent, tells the listener of each change, and returns the messages and state at the
   * end. Look at {@link Transcript#outcome()}: the run may have failed, or its stream may have been
   * rejected or have stopped short. Interrupting the thread cancels the call.
   *
   * @throws TransportException if the call fails in HTTP
   */
  public Transcript run(RunAgentInput input, TranscriptListener listener) {
    return transcribe(request(input, listener), Transcript.of(input), listener);
  }

  /**
   * Starts a run and returns its events, once the server has begun to answer.
   *
   * @throws TransportException if the server cannot be reached, refuses, or sends no stream
   */
  public EventStream open(RunAgentInput input) {
    return stream(request(input, TranscriptListener.NONE));
  }

  /**
   * Returns a publisher that starts the run when its one subscriber subscribes. It reads only a
   * little ahead of demand, and cancelling drops the connection. A failure is signalled after the
   * events that came before it.
   */
  @Override
  public Flow.Publisher<Event> publish(RunAgentInput input) {
    requireNonNull(input, "input");
    return new BoundedPublisher<>(
        BUFFERED_EVENTS,
        settings.executor,
        outlet -> {
          Response answer = request(input, TranscriptListener.NONE);
          outlet.onCancel(answer::close);
          try (EventStream events = stream(answer)) {
            events.forEach(outlet::emit);
          }
          outlet.complete();
        });
  }

  /**
   * Returns the events of a hosted run, those stored and then the rest as they come.
   *
   * @param after the {@linkplain EventStream#lastEventId() id} of the last event not wanted, or 0
   * @throws TransportException with status 404 if the caller has no such run
   */
  public EventStream follow(ThreadId thread, RunId run, long after) {
    Call call = settings.connector.follow(Urls.ofRun(settings.url, thread, run), after);
    return stream(rejoining(call, new RunPosition(thread, run, after)));
  }

  /**
   * Asks a host to cancel a run, which dropping the connection does not do there. The run's
   * followers see it end as cancelled.
   *
   * @throws TransportException with status 404 if the caller has no such run
   */
  public void cancel(ThreadId thread, RunId run) {
    try (Call call = settings.connector.delete(Urls.ofRun(settings.url, thread, run))) {
      call.send();
      call.requireSuccess();
    } catch (CallFailure failure) {
      throw new TransportException(failure, null);
    }
  }

  /** Prepares the call for a run without sending it, so that it can be cancelled from the start. */
  private Response request(RunAgentInput input, TranscriptListener listener) {
    RunAgentInput prepared = pipeline().prepare(input, listener::onWarning);
    String accept =
        settings.protobuf && settings.rejoinAt.isEmpty()
            ? WireFormat.PROTOBUF.mediaType() + ", " + WireFormat.SSE.mediaType()
            : WireFormat.SSE.mediaType();
    Call call = settings.connector.post(settings.url, json().encodeToBytes(prepared), accept);
    return rejoining(call, new RunPosition(input.threadId(), input.runId(), 0));
  }

  private Transcript transcribe(Response answer, Transcript start, TranscriptListener listener) {
    PipelineSession session = null;
    try (answer) {
      WireFormat format = answer.open();
      session = pipeline().open(start, listener);
      byte[] buffer = new byte[8192];
      boolean accepted = true;
      for (int count; accepted && (count = answer.read(buffer, 0, buffer.length)) >= 0; ) {
        accepted = session.acceptBytes(format, buffer, 0, count);
      }
      return session.finish();
    } catch (CallFailure failure) {
      throw new TransportException(failure, session == null ? null : session.abandon());
    }
  }

  private EventStream stream(Response answer) {
    try {
      return new EventStream(answer, answer.open(), json(), settings.url);
    } catch (CallFailure failure) {
      answer.close();
      throw new TransportException(failure, null);
    }
  }

  private Response rejoining(Call call, RunPosition start) {
    if (settings.rejoinAt.isEmpty()) {
      return call;
    }
    RejoinPolicy policy = new RejoinPolicy(settings.rejoinAt, settings.rejoinTimeout);
    return new RejoiningResponse(call, settings.connector, policy, start, limits());
  }

  private Limits limits() {
    return pipeline().limits();
  }

  private Pipeline pipeline() {
    Limits limits = settings.limits;
    return limits == null ? settings.pipeline : settings.pipeline.withLimits(limits);
  }

  private AgUiJson json() {
    return AgUiJson.tolerant().withLimits(limits());
  }

  /** Names the endpoint, without the URL's query or any header. */
  @Override
  public String toString() {
    return "AgentClient[" + Urls.display(settings.url) + "]";
  }

  private AgentClient with(Consumer<Settings> change) {
    Settings copy = settings.copy();
    change.accept(copy);
    return new AgentClient(copy);
  }

  /** A copy is changed only before its client is constructed. */
  private final class OverHttp implements Counterpart {
    @Override
    public Exchange request(RunAgentInput input, TranscriptListener listener) {
      Response answer = AgentClient.this.request(input, listener);
      return new Exchange() {
        @Override
        public Transcript transcribe(Transcript start) {
          return AgentClient.this.transcribe(answer, start, listener);
        }

        @Override
        public void close() {
          answer.close();
        }
      };
    }

    @Override
    public void cancel(ThreadId thread, RunId run) {
      AgentClient.this.cancel(thread, run);
    }

    @Override
    public TransportException cancelled(Transcript soFar) {
      return new TransportException(CallFailure.cancelled(settings.url), soFar);
    }
  }

  private static final class Settings {
    final URI url;
    Connector connector = Connector.standard();
    boolean protobuf;
    List<URI> rejoinAt = List.of();
    Duration rejoinTimeout = Duration.ofSeconds(30);
    Pipeline pipeline = Pipeline.standard();
    @Nullable Limits limits;
    Executor executor = BoundedPublisher.newThread("agui-client");

    Settings(URI url) {
      this.url = url;
    }

    Settings copy() {
      Settings copy = new Settings(url);
      copy.connector = connector;
      copy.protobuf = protobuf;
      copy.rejoinAt = rejoinAt;
      copy.rejoinTimeout = rejoinTimeout;
      copy.pipeline = pipeline;
      copy.limits = limits;
      copy.executor = executor;
      return copy;
    }
  }
}
