package dev.aguiwire.stream;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.event.Event;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.internal.EngineOptions;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that a consumer does with a stream: translate retired shapes, run middleware, strip unknown
 * material, expand chunks, verify the order, and reduce to a {@link Transcript}.
 *
 * <p>It also does for a run input what the protocol asks of its {@linkplain #prepare sender} and
 * its {@linkplain #admit receiver}. An instance holds only options: it is immutable and safe to
 * share.
 */
public final class Pipeline {
  private static final Pipeline STANDARD =
      new Pipeline(EngineOptions.DEFAULT, Peer.CURRENT, List.of());
  private static final int READ_BYTES = 16 * 1024;

  private final EngineOptions options;
  private final Peer peer;
  private final List<Supplier<? extends Middleware>> middleware;

  private Pipeline(
      EngineOptions options, Peer peer, List<Supplier<? extends Middleware>> middleware) {
    this.options = options;
    this.peer = requireNonNull(peer, "peer");
    this.middleware = List.copyOf(middleware);
  }

  /** The pipeline for version 1.0 and a current peer, with the default limits and no middleware. */
  public static Pipeline standard() {
    return STANDARD;
  }

  /** This pipeline speaking another version. What that version lacks is stripped. */
  public Pipeline withProtocolVersion(ProtocolVersion protocol) {
    return new Pipeline(options.withProtocolVersion(protocol), peer, middleware);
  }

  /** This pipeline under other limits. */
  public Pipeline withLimits(Limits limits) {
    return new Pipeline(options.withLimits(limits), peer, middleware);
  }

  /**
   * This pipeline reading null in any optional field as absent, or not, for a producer that writes
   * out every empty field. A null {@code subagentRunId} is rejected either way.
   */
  public Pipeline withNullsAsAbsent(boolean nullsAsAbsent) {
    return new Pipeline(options.withNullsAsAbsent(nullsAsAbsent), peer, middleware);
  }

  /** This pipeline downgrading for a producer known to be older. Each loss draws a warning. */
  public Pipeline withPeer(Peer peer) {
    return new Pipeline(options, peer, middleware);
  }

  /**
   * This pipeline with one more middleware, after those it has. Each stream gets its own instance.
   */
  public Pipeline withMiddleware(Supplier<? extends Middleware> factory) {
    List<Supplier<? extends Middleware>> longer = new ArrayList<>(middleware);
    longer.add(factory);
    return new Pipeline(options, peer, longer);
  }

  /** Opens a stream that goes on from what the consumer holds. */
  public PipelineSession open(Transcript start, TranscriptListener listener) {
    return session(requireNonNull(start, "start"), listener);
  }

  /**
   * Opens a stream that starts from the input its first {@code RUN_STARTED} echoes, or else from
   * nothing.
   */
  public PipelineSession open(TranscriptListener listener) {
    return session(null, listener);
  }

  /** Reads a whole stream of events, starting as {@link #open(TranscriptListener)} does. */
  public Transcript replay(Iterable<? extends Event> events) {
    PipelineSession session = open(TranscriptListener.NONE);
    for (Event event : events) {
      if (!session.accept(event)) {
        break;
      }
    }
    return session.finish();
  }

  /**
   * Reads an SSE body until it ends or is rejected, starting as {@link #open(TranscriptListener)}
   * does. The stream is left open.
   */
  public Transcript readSse(InputStream body) throws IOException {
    PipelineSession session = open(TranscriptListener.NONE);
    byte[] buffer = new byte[READ_BYTES];
    int count = body.read(buffer);
    while (count >= 0 && session.acceptBytes(WireFormat.SSE, buffer, 0, count)) {
      count = body.read(buffer);
    }
    return session.finish();
  }

  /**
   * The input as it is to be sent: with this pipeline's version, without activities or unknown
   * material, with retired parts upgraded, and downgraded if the peer is older.
   *
   * @throws InvalidInputException if a known field is malformed
   */
  public RunAgentInput prepare(RunAgentInput input, Consumer<? super Finding> warnings) {
    return new Inputs(options, warnings).outgoing(input, peer);
  }

  /**
   * The input that a request's body holds, with retired parts upgraded and unknown material
   * stripped.
   *
   * @throws InvalidInputException if a known field is malformed or a required one is missing
   */
  public RunAgentInput admit(JsonValue body, Consumer<? super Finding> warnings) {
    return new Inputs(options, warnings).incoming(body);
  }

  private PipelineSession session(@Nullable Transcript start, TranscriptListener listener) {
    List<Middleware> stages = new ArrayList<>();
    middleware.forEach(factory -> stages.add(requireNonNull(factory.get(), "middleware")));
    return new PipelineSession(
        new SessionStages(options, peer, stages, start, requireNonNull(listener, "listener")));
  }
}
