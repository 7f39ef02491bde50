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
      new Pipeline(EngineOptions.DEFAULT, Peer.CURRENT, List.of(), List.of());
  private static final int READ_BYTES = 16 * 1024;

  private final EngineOptions options;
  private final Peer peer;
  private final List<Supplier<? extends Middleware>> middleware;
  private final List<Supplier<? extends Middleware>> afterExpansion;

  private Pipeline(
      EngineOptions options,
      Peer peer,
      List<Supplier<? extends Middleware>> middleware,
      List<Supplier<? extends Middleware>> afterExpansion) {
    this.options = options;
    this.peer = requireNonNull(peer, "peer");
    this.middleware = List.copyOf(middleware);
    this.afterExpansion = List.copyOf(afterExpansion);
  }

  /** The pipeline for version 1.0 and a current peer, with the default limits and no middleware. */
  public static Pipeline standard() {
    return STANDARD;
  }

  /** This pipeline speaking another version. What that version lacks is stripped. */
  public Pipeline withProtocolVersion(ProtocolVersion protocol) {
    return new Pipeline(options.withProtocolVersion(protocol), peer, middleware, afterExpansion);
  }

  /** This pipeline under other limits. */
  public Pipeline withLimits(Limits limits) {
    return new Pipeline(options.withLimits(limits), peer, middleware, afterExpansion);
  }

  /**
   * This pipeline reading null in any optional field as absent, or not, for a producer that writes
   * out every empty field. A null {@code subagentRunId} is rejected either way.
   */
  public Pipeline withNullsAsAbsent(boolean nullsAsAbsent) {
    return new Pipeline(options.withNullsAsAbsent(nullsAsAbsent), peer, middleware, afterExpansion);
  }

  /** This pipeline downgrading for a producer known to be older. Each loss draws a warning. */
  public Pipeline withPeer(Peer peer) {
    return new Pipeline(options, peer, middleware, afterExpansion);
  }

  /**
   * This pipeline with one more middleware, after those it has. Each stream gets its own instance.
   */
  public Pipeline withMiddleware(Supplier<? extends Middleware> factory) {
    List<Supplier<? extends Middleware>> longer = new ArrayList<>(middleware);
    longer.add(factory);
    return new Pipeline(options, peer, longer, afterExpansion);
  }

  /**
   * This pipeline with one more middleware in the place after chunks are expanded and before the
   * order is verified. It sees text and arguments only as start, content and end events, however
   * the producer sent them.
   *
   * @since 1.1
   */
  public Pipeline withMiddlewareAfterExpansion(Supplier<? extends Middleware> factory) {
    List<Supplier<? extends Middleware>> longer = new ArrayList<>(afterExpansion);
    longer.add(factory);
    return new Pipeline(options, peer, middleware, longer);
  }

  /**
   * The version that this pipeline speaks.
   *
   * @since 1.1
   */
  public ProtocolVersion protocolVersion() {
    return options.protocol();
  }

  /**
   * The limits that this pipeline applies.
   *
   * @since 1.1
   */
  public Limits limits() {
    return options.limits();
  }

  /**
   * New stages that run this pipeline's middleware over one stream that is being passed on; none if
   * it has no middleware. Retired shapes are translated first, and chunks are expanded only if some
   * middleware comes after that. Nothing is stripped or verified.
   *
   * @see Stages#apply
   * @since 1.1
   */
  public List<Middleware> relayStages(Consumer<? super Finding> warnings) {
    List<Middleware> stages = create(middleware);
    if (!afterExpansion.isEmpty()) {
      stages.add(Stages.expanding(options.limits(), Stages::reject));
      stages.addAll(create(afterExpansion));
    }
    if (!stages.isEmpty()) {
      stages.add(0, Stages.translate(warnings));
    }
    return List.copyOf(stages);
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
    return new PipelineSession(
        new SessionStages(
            options,
            peer,
            create(middleware),
            create(afterExpansion),
            start,
            requireNonNull(listener, "listener")));
  }

  private static List<Middleware> create(List<Supplier<? extends Middleware>> factories) {
    List<Middleware> stages = new ArrayList<>();
    factories.forEach(factory -> stages.add(requireNonNull(factory.get(), "middleware")));
    return stages;
  }
}
