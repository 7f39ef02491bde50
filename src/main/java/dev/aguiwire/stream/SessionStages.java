package dev.aguiwire.stream;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameListener;
import dev.aguiwire.codec.internal.framing.FrameParser;
import dev.aguiwire.codec.internal.framing.FrameSplitter;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.internal.shape.UnknownMaterial;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.internal.Engine;
import dev.aguiwire.stream.internal.EngineOptions;
import dev.aguiwire.stream.internal.Findings;
import dev.aguiwire.stream.internal.MiddlewareChain;
import dev.aguiwire.stream.internal.Warnings;
import dev.aguiwire.stream.internal.account.Lookup;
import dev.aguiwire.stream.internal.translate.Downgrades;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The way of one stream through the stages, from frames to a transcript. */
final class SessionStages {
  private final EngineOptions options;
  private final TranscriptListener listener;
  private final Warnings warnings;
  private final RunSummaries runs;
  private final Engine engine;
  private final MiddlewareChain chain;
  private @Nullable Frames frames;
  private long eventIndex = -1;
  private long line;
  private boolean rejected;
  private boolean incomplete;

  SessionStages(
      EngineOptions options,
      Peer peer,
      List<Middleware> middleware,
      List<Middleware> afterExpansion,
      @Nullable Transcript start,
      TranscriptListener listener) {
    this.options = options;
    this.listener = listener;
    this.warnings = new Warnings(options.limits(), listener);
    this.engine = new Engine(options, start, listener, new Deliverer());
    this.runs =
        new RunSummaries(engine.account(), requireNonNullElse(start, Transcript.empty()), listener);
    List<Middleware> stages = new ArrayList<>(middleware);
    if (!peer.readsSubagents) {
      stages.add(0, this::removeSubagents);
    }
    if (!afterExpansion.isEmpty()) {
      // The engine strips and expands again, whatever these stages add.
      stages.add(Stages.enforcing(options, this::report));
      stages.add(Stages.expanding(options.limits(), this::report));
      stages.add(this::passUnlessRejected);
      stages.addAll(afterExpansion);
    }
    this.chain = new MiddlewareChain(stages, options.binder(), new Enforcement());
  }

  boolean isRejected() {
    return rejected;
  }

  void accept(Event event) {
    advance(0);
    if (UnknownMaterial.isIn(event, options.protocol())) {
      route(Unbinder.toJson(event));
    } else {
      routeClean(event);
    }
  }

  void accept(JsonValue json) {
    advance(0);
    route(json);
  }

  void acceptFrame(WireFormat format, Frame frame) {
    if (frame.length() > options.limits().maxFrameBytes()) {
      throw options.limits().exceeded(Limit.FRAME_BYTES);
    }
    frames(format).frame(frame);
  }

  FrameSplitter splitter(WireFormat format) {
    return frames(format).splitter;
  }

  /** Takes a last frame that lacks its terminator, if the stream came as bytes. */
  void finishBytes() {
    if (frames != null) {
      frames.splitter.finish();
    }
  }

  private Frames frames(WireFormat format) {
    if (frames == null) {
      frames = new Frames(format);
    } else if (!frames.format.equals(format)) {
      throw new IllegalStateException(
          "the stream began as " + frames.format + ", and cannot go on as " + format);
    }
    return frames;
  }

  void reject(Finding finding) {
    if (!rejected) {
      rejected = true;
      runs.reject(finding.withSeverity(Severity.ERROR).withFailsConsumer(true));
    }
  }

  void flush() {
    if (!rejected) {
      chain.end();
    }
  }

  /**
   * Notes that part of the stream was never read, so that not even a finished run is the last word.
   */
  void markIncomplete() {
    incomplete = true;
  }

  void close() {
    if (incomplete && !rejected) {
      runs.cutOff();
    } else {
      runs.endOfStream();
    }
  }

  Transcript transcript() {
    return runs.transcript(engine.messages(), warnings.kept());
  }

  private void advance(long frameLine) {
    eventIndex++;
    line = frameLine;
  }

  private void routeClean(Event event) {
    if (chain.isEmpty()) {
      engine.accept(event);
    } else {
      engine.retiredShapes().pass(event);
      chain.accept(event);
    }
  }

  private void route(JsonValue json) {
    if (chain.isEmpty()) {
      engine.accept(json);
    } else {
      chain.accept(engine.retiredShapes().translate(json));
    }
  }

  private void passUnlessRejected(Event event, Middleware.Downstream next) {
    if (!rejected) {
      next.accept(event);
    }
  }

  private void removeSubagents(Event event, Middleware.Downstream next) {
    Event older = Downgrades.withoutSubagents(event, this::report);
    if (older != null) {
      next.accept(older);
    }
  }

  private void report(Finding finding) {
    Finding placed = eventIndex < 0 ? finding : finding.withEvent(eventIndex);
    placed = line > 0 ? placed.withLine(line) : placed;
    if (finding.failsConsumer()) {
      reject(placed);
    } else if (!rejected) {
      warnings.add(placed);
    }
  }

  /** Takes what comes out of the middleware, which may hold anything. */
  private final class Enforcement implements Middleware.Downstream {
    @Override
    public void accept(Event event) {
      if (UnknownMaterial.isIn(event, options.protocol())) {
        engine.accept(Unbinder.toJson(event));
      } else {
        engine.accept(event);
      }
    }

    @Override
    public void accept(JsonValue json) {
      engine.accept(json);
    }
  }

  private final class Deliverer implements Engine.Observer {
    @Override
    public void onFinding(Finding finding) {
      report(finding);
    }

    @Override
    public void onApplied(Lookup lookup) {
      Event event = lookup.event();
      runs.accept(event);
      if (event instanceof RunFinishedEvent || event instanceof RunErrorEvent) {
        warnings.runEnded();
      }
      listener.onEvent(event);
    }
  }

  private final class Frames implements FrameListener {
    private final WireFormat format;
    private final FrameParser parser;
    private final FrameSplitter splitter;
    private final Rule unreadable;
    private boolean sawStrayLine;

    Frames(WireFormat format) {
      this.format = format;
      this.parser = new FrameParser(format, options.limits(), options.protocol());
      this.splitter = parser.splitter(this);
      this.unreadable =
          format.equals(WireFormat.PROTOBUF)
              ? Rule.PROTO_UNDECODABLE_FRAME_FATAL
              : Rule.SSE_ONE_EVENT_PER_FRAME;
    }

    @Override
    public void frame(Frame frame) {
      if (rejected) {
        return;
      }
      advance(frame.line());
      Event event = parser.tryClean(frame);
      if (event != null) {
        routeClean(event);
        return;
      }
      JsonValue json = parse(frame);
      if (json != null) {
        route(json);
      }
    }

    private @Nullable JsonValue parse(Frame frame) {
      try {
        return parser.parse(frame);
      } catch (SyntaxException fault) {
        if (fault.isCutOff()) {
          markIncomplete();
        } else if (!chain.dropsUnreadable(frame.text())) {
          flush();
          report(Findings.fatal(unreadable, "", fault.detail()));
        }
        return null;
      }
    }

    @Override
    public void strayLine(long strayLine, String text) {
      if (!sawStrayLine && !rejected) {
        sawStrayLine = true;
        String message = "the line " + quote(text) + " is no SSE field, and is ignored";
        warnings.add(
            Findings.tolerated(Rule.SSE_LINES_ARE_FIELDS, "", message).withLine(strayLine));
      }
    }
  }
}
