package dev.aguiwire.stream;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.ReasoningMessageChunkEvent;
import dev.aguiwire.event.TextMessageChunkEvent;
import dev.aguiwire.event.ToolCallChunkEvent;
import dev.aguiwire.event.UnknownEvent;
import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.internal.shape.UnknownMaterial;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.internal.EngineOptions;
import dev.aguiwire.stream.internal.MiddlewareChain;
import dev.aguiwire.stream.internal.account.Account;
import dev.aguiwire.stream.internal.account.Lookup;
import dev.aguiwire.stream.internal.expand.ChunkExpander;
import dev.aguiwire.stream.internal.rules.OrderRules;
import dev.aguiwire.stream.internal.translate.Downgrades;
import dev.aguiwire.stream.internal.translate.Enforcer;
import dev.aguiwire.stream.internal.translate.RetiredShapes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The stages of a {@link Pipeline}, each alone, for a proxy or a consumer with an order of its own.
 * The last stage is {@link Reducer}.
 *
 * <p>Each call gives a stage for one stream, under the default limits. Where a pipeline would
 * reject the stream, a stage throws {@link RejectedStreamException}.
 */
public final class Stages {
  private Stages() {}

  /** Translates {@code THINKING_*} events and {@code binary} parts, with a warning for each. */
  public static Middleware translate(Consumer<? super Finding> warnings) {
    RetiredShapes retired = new RetiredShapes(warnOrReject(warnings));
    return (event, next) -> {
      retired.pass(event);
      if (UnknownMaterial.isIn(event, Shape.NEWEST_VERSION)) {
        MiddlewareChain.offer(
            retired.translate(Unbinder.toJson(event)),
            Binder.DEFAULT,
            (same, out) -> out.accept(same),
            next);
      } else {
        next.accept(event);
      }
    };
  }

  /**
   * Strips what version 1.0 does not know, with a warning for each piece, and rejects what is
   * malformed.
   */
  public static Middleware enforce(Consumer<? super Finding> warnings) {
    return enforce(ProtocolVersion.V1_0, warnings);
  }

  /** Strips what the given version does not know, and rejects what is malformed. */
  public static Middleware enforce(ProtocolVersion protocol, Consumer<? super Finding> warnings) {
    return enforcing(EngineOptions.DEFAULT.withProtocolVersion(protocol), warnOrReject(warnings));
  }

  static Middleware enforcing(EngineOptions options, Consumer<Finding> findings) {
    Enforcer enforcer = new Enforcer(options, findings);
    return new Middleware() {
      @Override
      public void onEvent(Event event, Downstream next) {
        if (UnknownMaterial.isIn(event, options.protocol())) {
          onMalformed(Unbinder.toJson(event), next);
        } else {
          next.accept(event);
        }
      }

      @Override
      public void onMalformed(JsonValue json, Downstream next) {
        Event stripped = enforcer.enforce(json);
        if (stripped != null) {
          next.accept(stripped);
        }
      }
    };
  }

  /** Turns chunks into start, content and end events. */
  public static Middleware expandChunks() {
    return expanding(Limits.defaults(), Stages::reject);
  }

  static Middleware expanding(Limits limits, Consumer<Finding> findings) {
    return new Middleware() {
      private @Nullable Downstream out;
      private final ChunkExpander expander =
          new ChunkExpander(limits, findings, event -> requireNonNull(out).accept(event));

      @Override
      public void onEvent(Event event, Downstream next) {
        out = next;
        expander.accept(event);
      }
    };
  }

  /**
   * Passes on expanded events for as long as their order is legal. A stream that ends before its
   * run does is rejected at {@link Middleware#onEnd}.
   */
  public static Middleware verify() {
    Account account = new Account(Limits.defaults(), null);
    OrderRules order = new OrderRules(account, Stages::reject);
    return new Middleware() {
      @Override
      public void onEvent(Event event, Downstream next) {
        if (!(event instanceof UnknownEvent)) {
          Lookup lookup = account.lookUp(requireExpanded(event));
          order.judge(lookup);
          account.apply(lookup);
        }
        next.accept(event);
      }

      @Override
      public void onEnd(Downstream next) {
        order.judgeEnd();
      }
    };
  }

  /** Removes from events the subagents and content parts that an older consumer cannot read. */
  public static Middleware downgrade(Peer peer, Consumer<? super Finding> warnings) {
    return (event, next) -> {
      Event older =
          peer.readsSubagents ? event : Downgrades.withoutSubagents(event, warnings::accept);
      if (older != null) {
        next.accept(peer.readsParts ? older : Downgrades.withoutParts(older, warnings::accept));
      }
    };
  }

  /**
   * Runs whole events through stages in order, and collects what comes out.
   *
   * @throws RejectedStreamException if a stage rejects the stream or leaves an event malformed
   */
  public static List<Event> apply(Iterable<? extends Event> events, Middleware... stages) {
    List<Event> collected = new ArrayList<>();
    Enforcer enforcer = new Enforcer(EngineOptions.DEFAULT, warnOrReject(warning -> {}));
    Middleware.Downstream collect =
        new Middleware.Downstream() {
          @Override
          public void accept(Event event) {
            collected.add(event);
          }

          @Override
          public void accept(JsonValue json) {
            Event event = Binder.DEFAULT.bind(json, Event.class, problem -> {});
            // If it does not bind, the enforcer throws and says why.
            collected.add(event != null ? event : requireNonNull(enforcer.enforce(json)));
          }
        };
    MiddlewareChain chain = new MiddlewareChain(List.of(stages), Binder.DEFAULT, collect);
    events.forEach(chain::accept);
    chain.end();
    return List.copyOf(collected);
  }

  static Event requireExpanded(Event event) {
    if (event instanceof TextMessageChunkEvent
        || event instanceof ToolCallChunkEvent
        || event instanceof ReasoningMessageChunkEvent) {
      throw new IllegalArgumentException(
          event.type().value()
              + " has to be expanded first: use a Pipeline, or Stages.expandChunks()");
    }
    return event;
  }

  private static Consumer<Finding> warnOrReject(Consumer<? super Finding> warnings) {
    return finding -> {
      if (finding.failsConsumer()) {
        reject(finding);
      }
      warnings.accept(finding.withSeverity(Severity.WARNING));
    };
  }

  @SuppressWarnings("DoNotCallSuggester") // It is the sink of findings for a stage used alone.
  static void reject(Finding finding) {
    throw new RejectedStreamException(finding);
  }
}
